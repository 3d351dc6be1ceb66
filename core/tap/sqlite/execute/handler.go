package execute

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/sql/tree"
	"sqlrehearse/core/tap"
)

// step runs a statement, and deals with an error after which the program goes on with the next.
func (b *batch) step(node tree.Statement) (leaving exit) {
	if len(b.guards) == 0 && !b.Follows(dialect.Transact) {
		return b.run(node)
	}
	failure := fault.Catch(func() { leaving = b.run(node) })
	switch {
	case failure == nil:
		return leaving
	case failure.At(b.At).Kind == fault.Skipped || b.loading:
		panic(failure)
	}
	e := b.exceptionOf(failure)
	if b.Follows(dialect.Transact) {
		b.noteTransactError(e, node)
		return nil
	}
	for level, block := range slices.Backward(b.guards) {
		handler := b.handlerFor(e, level, block)
		if handler == nil {
			continue
		}
		if !handler.Continues {
			break
		}
		return b.handle(e, level, block, handler)
	}
	panic(failure)
}

// guarded runs the body of a block that has handlers.
func (b *batch) guarded(node *tree.Block, body []tree.Statement) (leaving exit) {
	level, trying := len(b.guards), b.trying
	failure := fault.Catch(func() {
		b.guards, b.trying = append(slices.Clip(b.guards), node), trying+1
		defer func() { b.guards, b.trying = b.guards[:level], trying }()
		if b.Follows(dialect.Postgres) || node.Atomic {
			b.atomically(func() { leaving = b.runEach(body) })
		} else {
			leaving = b.runEach(body)
		}
	})
	if failure == nil {
		return leaving
	}
	if failure.Kind == fault.Skipped {
		panic(failure)
	}
	e := b.exceptionOf(failure)
	handler := b.handlerFor(e, level, node)
	if handler == nil {
		panic(failure)
	}
	if b.Follows(dialect.Redshift) || node.Atomic {
		panic(fault.Unsure("A statement fails (%s), and what its handler keeps is not emulated.", e.message).At(e.Span))
	}
	return b.handle(e, level, node, handler)
}

// handlerFor returns the handler that one of the open blocks has for an error, or nil.
func (b *batch) handlerFor(e *exception, level int, block *tree.Block) *tree.Handler {
	above, isFromHandler := e.handledAbove[b]
	isUncompiled := e.uncompiledIn == b && (b.title != "" || b.Follows(dialect.Transact|dialect.Oracle|dialect.BigQuery))
	if isFromHandler && level >= above || isUncompiled || e.endsBatch {
		return nil
	}
	var best *tree.Handler
	bestRank := 0
	for _, handler := range block.Handlers {
		for _, condition := range handler.Conditions {
			if rank := b.precedence(condition); rank > bestRank && b.matches(condition, e) {
				best, bestRank = handler, rank
			}
		}
	}
	return best
}

// precedence ranks a condition. Declared handlers go from the special to the general, and the others in their order.
func (b *batch) precedence(condition string) int {
	switch {
	case !b.Follows(mysql | dialect.Db2 | dialect.Spark), condition == tree.AnyError, condition == "SQLWARNING":
		return 1
	case b.named(condition).number == unknownNumber:
		return 2
	}
	return 3
}

func (b *batch) handle(e *exception, level int, block *tree.Block, handler *tree.Handler) (leaving exit) {
	outer, guards, written := b.handling, b.guards, maps.Clone(b.written)
	b.handling, b.guards = e, slices.Clip(b.guards[:level])
	defer func() { b.handling, b.guards = outer, guards }()
	if b.Follows(mysql | dialect.Db2) { // the failed statement has replaced the last count
		b.countedNothing()
	}
	if failure := fault.Catch(func() { leaving = b.runEach(handler.Body) }); failure != nil {
		if failure.Kind != fault.Skipped {
			b.exceptionOf(failure).handledAbove = map[*batch]int{b: level}
		}
		panic(failure)
	}
	if b.result.Swallowed == nil && b.hides(e, block, handler, written) {
		b.result.Swallowed = &tap.Handled{Message: e.Message(b.Errors), Span: e.Span, Handler: b.handlerTitle()}
	}
	return leaving
}

// hides reports whether a handler that has come to its end leaves a write undone. It does not if it was meant for
// a key that is taken, or if it has written the table after all.
func (b *batch) hides(e *exception, block *tree.Block, handler *tree.Handler, before map[int]int) bool {
	if e.state == "02000" || !mayWrite(block, e) {
		return false
	}
	isDuplicate := e.Kind == fault.Refused && (e.Condition == dialect.DuplicateKey || e.Condition == dialect.DuplicateIndexKey)
	isNoData := e.number == namedNumbers["NO_DATA_FOUND"] && b.Follows(dialect.Oracle) ||
		e.state == namedStates["NO_DATA_FOUND"]
	isNamed := !slices.Contains(handler.Conditions, tree.AnyError)
	if isNamed && (isDuplicate || isNoData || e.write == nil && e.form == "") || isDuplicate && asksWhichError(handler) {
		return false
	}
	var meant tree.Node = &tree.Block{Body: block.Body}
	if isWrite(e.write) {
		meant = e.write
	}
	for table := range tree.All[*tree.Table](meant) {
		if stored := b.catalog().Table(table.Name); stored != nil && b.written[stored.ID] > before[stored.ID] {
			return false
		}
	}
	return true
}

func asksWhichError(handler *tree.Handler) bool {
	for choice := range tree.All[*tree.If](handler) {
		for name := range tree.All[*tree.Name](choice.Cond) {
			if dialect.Listed("ERROR_NUMBER SQLCODE SQLSTATE", name.String()) {
				return true
			}
		}
	}
	return false
}

func isWrite(node tree.Statement) bool {
	switch node.(type) {
	case *tree.Insert, *tree.InsertAll, *tree.Update, *tree.Delete, *tree.Merge:
		return true
	}
	return false
}

// mayWrite reports whether a block is there to change rows, and not to compute a value or to clear the way.
func mayWrite(block *tree.Block, e *exception) bool {
	for _, statement := range block.Body {
		for inner := range tree.All[tree.Statement](statement) {
			_, calls := inner.(*tree.CallProcedure)
			if calls || isWrite(inner) {
				return true
			}
		}
	}
	return isWrite(e.write)
}

func (b *batch) handlerTitle() string {
	title := "the exception handler"
	if b.Follows(dialect.Transact) {
		title = "the CATCH block"
	}
	if b.title == "" {
		return title
	}
	return title + " of " + b.title
}

// noteTransactError does what an error does in T-SQL. It returns if the batch goes on, as it does after most.
func (b *batch) noteTransactError(e *exception, node tree.Statement) {
	if e.isNoted {
		panic(e.Fault)
	}
	e.isNoted, b.lastError, b.rowCount = true, e.number, 0
	if e.line == 0 {
		start := 0
		if b.routine != nil {
			start, e.routine = b.routine.Span.Start, b.routine.Name
		}
		e.line = 1 + strings.Count(b.script.SQL[start:max(start, node.Bounds().Start)], "\n")
	}
	inTrigger := b.triggerDepth() > 0
	isSevere := slices.Contains(batchAborting, e.number) || (b.abortsOnError || inTrigger) && e.form != "RAISERROR"
	if b.trying > 0 {
		b.doomed = b.doomed || (isSevere || b.abortsOnError || inTrigger) && b.transaction >= 0
		panic(e.Fault)
	}
	e.rollsBack = isSevere
	e.endsBatch = isSevere || e.form == "THROW" || e.number == unknownNumber
	if e.endsBatch || e.uncompiledIn != nil || b.within((*batch).inFunction) {
		e.isNoted = e.endsBatch || e.uncompiledIn != nil
		panic(e.Fault)
	}
	e.Span = cmp.Or(b.placeInRequest(e.Span), b.requestAt)
	b.reported = cmp.Or(b.reported, e.Fault)
}

// batchAborting are the errors that end a batch and undo its transaction, whatever XACT_ABORT says: failed conversions.
var batchAborting = []int{241, 245, 295, 3609, 3930, 8114, 8169, 8672}

// runRequest runs the request's own text, and settles what it leaves behind.
func (b *batch) runRequest() {
	wasOpen := b.transaction >= 0
	failure := fault.Catch(b.runAll)
	b.noteTemporaryTables()
	e := b.errors[failure]
	isLost := failure != nil && !wasOpen &&
		(failure.Kind == fault.Skipped && b.Follows(dialect.Transact) || b.Follows(dialect.BigQuery))
	if b.doomed && failure == nil {
		failure = fault.Reject("Msg 3998: Uncommittable transaction is detected at the end of the batch. The transaction is rolled back.")
	}
	isLeftOpen := !wasOpen && b.transaction >= 0 && len(b.written) > 0 && b.Purpose == tap.Step && b.Follows(dialect.Transact)
	if isLeftOpen && failure == nil && b.reported == nil {
		failure, isLost = fault.Unsure("It begins a transaction and does not end it, so whether its writes are ever committed is up to the driver."), true
	}
	if b.doomed || isLost || e != nil && e.rollsBack {
		b.End(false)
	}
	if failure = cmp.Or(b.reported, failure); failure != nil {
		panic(failure)
	}
}
