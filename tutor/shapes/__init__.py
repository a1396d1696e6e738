"""What a figure shows and where its parts stand. The screen and the printed page both draw from this."""
