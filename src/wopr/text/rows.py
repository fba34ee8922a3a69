def without_comment(line: str) -> str:
    return line.partition("#")[0].strip()
