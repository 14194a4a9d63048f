"""Gmail through IMAP, where all mail lies in one folder and has ids, threads and labels."""
