"""The Textual app. It shows state and passes on keys, and does no arithmetic."""

import os

# Under the kitty keyboard protocol, VS Code sends the keypad's keys with no text. Textual reads this as it is imported.
os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
