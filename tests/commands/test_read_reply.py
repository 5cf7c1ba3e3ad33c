import json


def test_one_line_a_mail(run, tmp_path):
    mails = ["\n3/5 m50 down", "\nresign", "Precedence: bulk\n\nM50=1", "\nHello", "\nM50=1\n\nor\n\nM50=2"]
    files = [tmp_path / f"{number}.eml" for number in range(len(mails))]
    for file, mail in zip(files, mails, strict=True):
        file.write_text(f"From: ada@example.org\n{mail}\n")

    lines = [json.loads(line) for line in run("read_reply", *files, "--json")[0].splitlines()]

    assert lines[0] == {"kind": "move", "move": "M50=3 M51=5"}
    assert [line["kind"] for line in lines[1:]] == ["command", "automatic", "nothing", "ambiguous"]
