"""The layer beneath the app: it turns bytes into events, and looks after the terminal from start to end."""
