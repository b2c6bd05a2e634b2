"""How long `hard` thinks on each set, at the smallest table and the largest."""

import subprocess
import sys

if __name__ == "__main__":
    for rules, games, most in (("classic", 20, 5), ("double_nine", 4, 8), ("double_twelve", 4, 8)):
        for players in (2, most):
            match = ["--bots", "hard" + ",easy" * (players - 1), "--rules", rules, "--games", str(games), "--jobs", "1"]
            table = subprocess.run(
                [sys.executable, "manage.py", "arena", *match], capture_output=True, text=True, check=True
            )
            median, p99 = table.stdout.splitlines()[1].split()[-2:]
            print(f"hard, {rules}, {players} players: median {median} ms, p99 {p99} ms", flush=True)
