from unittest.mock import Mock

import pytest
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from traitlets import import_item

from kakerlaviz._cli import app_server, lab


@pytest.mark.parametrize(
    ("command", "server"),
    [(lab, "jupyterlab.labapp.LabApp"), (app_server, "kakerlaviz._cli.app_server.AppServer")],
)
def test_our_servers_hold_no_frame_back(command, server, monkeypatch, tmp_path):
    monkeypatch.setattr("os.environ", {"JUPYTER_DATA_DIR": str(tmp_path)})
    monkeypatch.setattr(f"{server}.launch_instance", launch := Mock())
    monkeypatch.setattr(ZMQChannelsWebsocketConnection, "connect", connect := Mock())
    command.serve(tmp_path, [])
    (option,) = (word for word in launch.call_args.args[0] if "connection_class=" in word)
    connection = import_item(option.partition("=")[2])()
    monkeypatch.setattr(type(connection), "websocket_handler", socket := Mock())
    assert connection.connect() is connect.return_value
    socket.set_nodelay.assert_called_once_with(True)
