"""The score pad for games with real cards: who plays, what is entered, and the sheets it reads."""
