"""Linear separability, logic gates and XOR."""
