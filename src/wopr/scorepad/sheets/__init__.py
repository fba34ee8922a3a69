"""Score sheets as families keep them, in text files and workbooks: read right, or refused."""
