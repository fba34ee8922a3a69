"""For bot writers: the arena, the engine protocol and training."""
