import os

# A bar appears only when a calculation proves slow, so it would make notebook outputs vary.
os.environ["TQDM_DISABLE"] = "1"
