cpdef partner_in(tuple roles, rules)
cpdef tuple scorers(tuple roles, int winner, rules)
cpdef tuple roles_after(tuple roles, int winner, rules)
cpdef int dealer_after(tuple roles, int dealer, int winner, rules) except -1
