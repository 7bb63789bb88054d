"""Reading one side of a diff's JSON."""


def side(segments, left_out):
    return " ".join("".join(one["text"] for one in segments if one["status"] != left_out).split())
