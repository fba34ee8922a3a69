"""What the score pad's page is sent, and what it may ask for."""
