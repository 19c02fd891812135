import shutil

from support.places import SAMPLE
from support.roles_records import run, write_lines


def write(folder):
    for name in ("raw", "controls", "adjudication"):
        shutil.copytree(SAMPLE / name, folder / name)


def write_sound_study(folder):
    runs = [
        run(f"p{k}", (1,) if k < 8 else (0, int(k < n_right)), arm=arm, config_version=arm * 16)
        for arm, n_right in (("a", 15), ("b", 32))
        for k in range(40)
    ]
    for one in runs:
        for verdict in one["evaluator_history"]:
            verdict["candidate"] = one["final_answer"] = f"answer{verdict['correctness']}"
    write_lines(folder / "runs.jsonl", runs)
