"""Games as data: records, the fair deal, and the SQLite store."""
