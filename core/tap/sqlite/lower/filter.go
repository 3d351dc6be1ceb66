package lower

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/tap/sqlite/engine"
	"sqlrehearse/core/types"
)

// longestConjunction keeps an expression within SQLite's depth.
const longestConjunction = 100

// filter returns SQLite's condition. Equalities are left to SQLite, with the target's collation, so that it can use an index.
func (l *Lowerer) filter(condition *plan.Expr) string {
	if condition == nil {
		return "1"
	}
	l.requireSoundConstants(condition)
	e := condition.Unlabeled()
	if trials := l.trialsOfSplitTerms(e); trials != nil {
		tried := l.sql(plan.New(plan.And{}, e.Type, append(trials, e)...))
		return strings.Join(append(each(keyLookups(plan.Conjuncts(e)), l.filter), tried), " AND ")
	}
	switch op := e.Op.(type) {
	case plan.And:
		if (l.Writing && l.Follows(dialect.MySQL|dialect.MariaDB) || l.Follows(dialect.Spark)) && fixesConvertedText(e.Args) {
			panic(fault.NotEmulated("a text that one condition fixes and another reads as a number"))
		}
		if l.Follows(dialect.Spark) && len(e.Args) < longestConjunction && readsOneStoredTable(e) && slices.ContainsFunc(e.Args, l.mayFail) {
			return l.oneAfterAnother(e.Args)
		}
		mayFold := l.Follows(dialect.Postgres|dialect.MySQL|dialect.MariaDB) && plan.HoldsNull(e) && slices.ContainsFunc(e.Args, mayRaise)
		if len(e.Args) < longestConjunction && !mayFold && !l.keepsWrittenOrder(e) {
			return strings.Join(each(l.inTestingOrder(e.Args), l.filter), " AND ")
		}
	case plan.Or:
		if isMembership(e) && l.isReflexive(e.Args[0]) {
			return l.membership(e.Args)
		}
	case plan.Compare:
		if op.Operator == "=" && e.Volatility > plan.Stable && l.isReflexive(e) && !l.mayGoUncomputed(e) && !l.keepsWrittenOrder(e) {
			return l.indexed(e.Args[0]) + " = " + l.indexed(e.Args[1]) + collationOf(e)
		}
	}
	return l.sql(e)
}

// keepsWrittenOrder reports whether MySQL and MariaDB meet an error of arithmetic or conversion in a condition on one table as its
// written order has it. SQLite would choose its own order.
func (l *Lowerer) keepsWrittenOrder(condition *plan.Expr) bool {
	if !l.Follows(dialect.MySQL|dialect.MariaDB) || slices.ContainsFunc(plan.Conjuncts(condition), fixesKey) {
		return false
	}
	_, hasTerms := condition.Op.(plan.And)
	mindsConversions := l.Writing && l.Follows(dialect.MariaDB)
	computes := false
	condition.Walk(func(e *plan.Expr) bool {
		call, _ := e.Op.(plan.Call)
		isChoice := e.Op == plan.Coalesce{} || e.Op == plan.Case{}
		converts := hasTerms && readsTextAsNumber(e) || isChoice && plan.Has[plan.Convert](e)
		mayFail := slices.Contains([]string{"*", "/", "%", "DIV", "MOD"}, call.Name) || mindsConversions && converts
		computes = computes || e.Volatility == plan.PerRow && mayFail
		return true
	})
	return computes && areOfOneTable(columnsOf(condition))
}

// fixesConvertedText reports whether the optimizer may put a constant in the place of a column that another term converts.
func fixesConvertedText(terms []*plan.Expr) bool {
	var fixed, converted []*plan.Column
	for _, term := range terms {
		comparison, _ := term.Op.(plan.Compare)
		if comparison.Operator != "=" {
			continue
		}
		if column := fixedColumn(term); column != nil {
			fixed = append(fixed, column)
		}
		for _, side := range term.Args {
			if readsTextAsNumber(side) {
				converted = append(converted, side.Args[0].Column())
			}
		}
	}
	return slices.ContainsFunc(fixed, func(column *plan.Column) bool { return slices.Contains(converted, column) })
}

func readsTextAsNumber(e *plan.Expr) bool {
	_, isConverted := e.Op.(plan.Convert)
	return isConverted && e.Type.Kind.IsNumeric() && e.Args[0].Type.Kind == types.Text
}

// mayGoUncomputed reports whether a NULL on one side of a comparison may spare the other, and its errors.
func (l *Lowerer) mayGoUncomputed(comparison *plan.Expr) bool {
	if l.Follows(dialect.Spark) && l.holdsFailingConstant(comparison) {
		return true
	}
	if !slices.ContainsFunc(comparison.Args, mayRaise) {
		return false
	}
	return plan.HoldsNull(comparison) || slices.ContainsFunc(comparison.Args, l.foldsToNull)
}

func (l *Lowerer) holdsFailingConstant(root *plan.Expr) (fails bool) {
	root.Walk(func(e *plan.Expr) bool {
		if e.Volatility == plan.Immutable {
			fails = fails || !fault.Try(func() { l.Compile(e, nil)() })
		}
		return e.Volatility != plan.Immutable
	})
	return fails
}

func (l *Lowerer) foldsToNull(e *plan.Expr) (isNull bool) {
	if e.Volatility == plan.Immutable {
		fault.Try(func() { isNull = l.Compile(e, nil)().IsNull() })
	}
	return isNull
}

// inTestingOrder sorts the terms of a filter as the database does, which decides the errors that are met. MySQL starts
// with a key, and PostgreSQL with the cheapest.
func (l *Lowerer) inTestingOrder(terms []*plan.Expr) []*plan.Expr {
	if l.Follows(dialect.MySQL | dialect.MariaDB) {
		return append(keyLookups(terms), slices.DeleteFunc(slices.Clone(terms), fixesKey)...)
	}
	if !l.Follows(dialect.Postgres) {
		return terms
	}
	rank := func(term *plan.Expr) int {
		if comparison, _ := term.Op.(plan.Compare); comparison.Operator == "=" { // it comes last among its equals
			return 2*cost(term) + 1
		}
		return 2 * cost(term)
	}
	return slices.SortedStableFunc(slices.Values(terms), func(a, b *plan.Expr) int { return rank(a) - rank(b) })
}

// cost counts, in halves, the operators and functions that PostgreSQL expects an expression to call for each row.
func cost(e *plan.Expr) int {
	const ofCall, ofSubquery = 2, 2000
	const assumedItems = 10 // of an array, of which half are looked at
	total := 0
	e.Walk(func(part *plan.Expr) bool {
		if part.Volatility == plan.Immutable {
			return false
		}
		switch part.Op.(type) {
		case plan.Subquery:
			total += ofSubquery
		case plan.Or:
			if isMembership(part) && len(part.Args) > 1 {
				total += len(part.Args)
				return false
			}
		case plan.Quantified:
			total += assumedItems - ofCall
		case plan.Convert:
			total += ofCall
			if (part.Type.Kind == types.Text) != (part.Args[0].Type.Kind == types.Text) { // by way of output and input
				total += ofCall
			}
			if part.Type.Kind == types.Decimal && part.Type.Precision > 0 && part.Args[0].Type.Kind != types.Decimal { // then to its digits
				total += ofCall
			}
		case plan.Call, plan.LateCall, plan.Compare:
			total += ofCall * (1 + widenedOperands(part))
		case plan.Relabel:
			if part.Type.Kind != part.Args[0].Type.Kind { // free for us, and a call for PostgreSQL
				total += ofCall
			}
		}
		return true
	})
	return total
}

// widenedOperands counts those that our arithmetic takes as they are, and PostgreSQL first converts to the result's type.
func widenedOperands(e *plan.Expr) (count int) {
	call, _ := e.Op.(plan.Call)
	if !slices.Contains([]string{"+", "-", "*", "/", "%"}, call.Name) || !e.Type.Kind.IsNumeric() {
		return 0
	}
	for _, operand := range e.Args {
		if operand.Volatility > plan.Immutable && operand.Type.Kind.IsNumeric() && operand.Type.Kind != e.Type.Kind {
			count++
		}
	}
	return count
}

// requireSoundConstants gives up on a condition with a constant whose error may wait for a row. SQLite would not wait.
func (l *Lowerer) requireSoundConstants(condition *plan.Expr) {
	l.ComputeConstants()
	if l.unreached == nil {
		return
	}
	condition.Walk(func(e *plan.Expr) bool {
		if e.Volatility > plan.Stable || plan.Has[plan.Subquery](e) {
			return true
		}
		if failure := fault.Catch(func() { l.Compile(e, nil)() }); failure != nil && failure.Kind != fault.Skipped {
			l.unreached = failure
			l.Finish()
		}
		return false
	})
}

// isReflexive reports whether each value that a comparison may meet equals itself. BigQuery's NaN does not.
func (l *Lowerer) isReflexive(comparison *plan.Expr) bool {
	return !l.Follows(dialect.BigQuery) || comparison.Args[0].Type.Kind != types.Float
}

func collationOf(comparison *plan.Expr) string {
	return engine.Collate(comparison.Args[0].Type, comparison.Op.(plan.Compare).Collation)
}

// indexed is sql for a value that rows are looked up by.
func (l *Lowerer) indexed(e *plan.Expr) string {
	if column := e.Column(); column != nil && column.Table != nil && l.slots[column].sql != "" {
		l.store.Of(column.Table.Table).Index(column.Position)
	}
	return l.sql(e)
}

// isMembership reports whether each term of an OR compares the same column, as it stands, with a constant.
func isMembership(or *plan.Expr) bool {
	return len(or.Args) > 0 && !slices.ContainsFunc(or.Args, func(term *plan.Expr) bool {
		op, isComparison := term.Op.(plan.Compare)
		if !isComparison || op.Operator != "=" || term.Args[0].Column() == nil || term.Args[1].Volatility > plan.Stable {
			return true
		}
		first := or.Args[0]
		return term.Args[0].Column() != first.Args[0].Column() || collationOf(term) != collationOf(first)
	})
}

func (l *Lowerer) membership(terms []*plan.Expr) string {
	items := list(terms, func(term *plan.Expr) string { return l.sql(term.Args[1]) })
	return l.indexed(terms[0].Args[0]) + collationOf(terms[0]) + " IN (" + items + ")"
}
