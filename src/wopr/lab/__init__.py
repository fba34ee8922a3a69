"""For bot writers: the arena, and bots in processes of their own."""
