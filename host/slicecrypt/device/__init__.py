"""All that a script with a real board needs: the board, its ciphers, its registers and the link."""
