"""Every benchmark that needs no PostgreSQL, one after another.

python -m benchmarks [MAILBOX...]
"""

import subprocess
import sys

mailboxes = sys.argv[1:]
runs = [["start"], ["running"], ["imap"], ["stored"], ["rules"]]
runs += [["reader", *mailboxes], ["scan", *mailboxes]]
if mailboxes:
    runs += [["cost", *mailboxes], ["answers", *mailboxes]]
else:
    print("Cost, answers and a scan of plain mail need real mail: make bench MAIL=my.mbox")
statuses = []
for name, *arguments in runs:
    print(f"\n## {name}\n", flush=True)
    statuses.append(subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *arguments]))
sys.exit(any(statuses))
