# What a palette means when no chain is given with it.
effects: [snap]
