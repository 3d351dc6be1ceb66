package lower

import (
	"strconv"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
)

// limitRounds raises the target's error for a recursion that goes on for longer than it allows.
func (l *Lowerer) limitRounds(table *plan.CommonTable, sql string) {
	if table.MaxRounds == 0 {
		return
	}
	// Each round adds a row. One that fails, or that reads an outer query, is left to the statement.
	count := 0
	_ = fault.Catch(func() { count = len(l.store.Query(sql+" LIMIT "+strconv.Itoa(table.MaxRounds+2), l.routines)) })
	if count <= table.MaxRounds+1 || !l.hasMoreRounds(table) {
		return
	}
	switch {
	case !table.All:
	case l.Follows(dialect.MySQL) && !table.MayStop:
		panic(fault.Reject("Error 3636: Recursive query aborted after 1001 iterations. " +
			"Try increasing @@cte_max_recursion_depth to a larger value."))
	case l.Follows(dialect.Transact) && !table.MayStop:
		panic(fault.Reject("Msg 530: The statement terminated. The maximum recursion %d has been exhausted "+
			"before statement completion. OPTION (MAXRECURSION n) allows more.", table.MaxRounds))
	}
	panic(fault.Unsure("The recursion of %s may pass the database's limit of rounds.", table.Name))
}

// hasMoreRounds computes a recursion round by round, and reports whether it adds rows past its limit.
func (l *Lowerer) hasMoreRounds(table *plan.CommonTable) bool {
	defer func(common commonTable, budget int) { l.commons[table], l.budget = common, budget }(l.commons[table], l.budget)
	budget := l.budget
	rows := l.store.Query(l.query(table.Query), l.routines)
	for round := 0; round <= table.MaxRounds && len(rows) > 0; round++ {
		l.budget = budget
		l.Give(table, rows)
		rows = l.store.Query(l.query(table.Step), l.routines)
	}
	return len(rows) > 0
}
