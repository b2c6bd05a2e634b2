"""How long `hard` thinks on each set, at the smallest table and the largest."""

import subprocess
import sys

if __name__ == "__main__":
    fifteen = "double_twelve --house-rules set=15,hand=13,draw=until_fits"
    for rules, games, most in (("classic", 20, 5), ("double_nine", 4, 8), ("double_twelve", 4, 8), (fifteen, 1, 8)):
        for players in (2, most):
            match = ["--bots", "hard" + ",easy" * (players - 1), "--games", str(games), "--jobs", "1"]
            match += ["--rules", *rules.split()]
            table = subprocess.run(
                [sys.executable, "manage.py", "arena", *match], capture_output=True, text=True, check=True
            )
            median, p99 = table.stdout.splitlines()[1].split()[-2:]
            print(f"hard, {rules}, {players} players: median {median} ms, p99 {p99} ms", flush=True)
