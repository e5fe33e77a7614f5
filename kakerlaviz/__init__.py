"""kakerlaviz"""
