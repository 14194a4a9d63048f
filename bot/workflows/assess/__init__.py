"""From a thread's stored mail to its item: verdict, place, state and reply."""
