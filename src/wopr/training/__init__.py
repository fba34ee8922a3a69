"""Making the master's weights from nothing, by self-play."""
