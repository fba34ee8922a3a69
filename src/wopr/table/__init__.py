"""A game in progress and WOPR's prompt. Nothing here blocks, reads keys or prints."""
