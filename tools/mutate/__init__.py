"""Plant faults in the mathematics of partbook, and count those that the book catches."""
