package rules

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/sql/tree"
)

var _ = defineRefusal(finding.Rule{
	Name: "refused-frame",
	Problem: "A window has a frame that the database refuses: for a function that ranks rows, without `ORDER BY`, or " +
		"by a `RANGE` that it lacks.",
	Remedy: "Leave the frame out, or give `ORDER BY` and `ROWS`.",
}, onFrame(dialect.NeedlessFrame, "a frame", func(r refusal, function string, window *tree.Window) bool {
	isTaken := r.Dialect.Semantics.Follows(dialect.Spark) && isImplied(function, window.Frame)
	return dialect.Listed(r.Dialect.Semantics.Refuses.Frameless, function) && !isTaken
}), onFrame(dialect.UnorderedFrame, "a frame and no ORDER BY", func(_ refusal, _ string, window *tree.Window) bool {
	return window.OrderBy == nil && window.Base == nil
}), onFrame(dialect.UnorderedRange, "a RANGE and no ORDER BY", func(_ refusal, _ string, window *tree.Window) bool {
	return window.OrderBy == nil && window.Base == nil && window.Frame.Unit == "RANGE" && !isWhole(window.Frame)
}), onFrame(dialect.MeasuredRange, "an offset in its RANGE", func(_ refusal, _ string, window *tree.Window) bool {
	return window.Frame.IsMeasuredRange()
}), onFrame(dialect.AnyRange, "a RANGE", func(_ refusal, _ string, window *tree.Window) bool {
	return window.Frame.Unit == "RANGE"
}))

func onFrame(form dialect.Form, what string, isRefused func(r refusal, function string, window *tree.Window) bool) formCheck {
	return on(form, func(r refusal, call *tree.Call) {
		if call.Over == nil || call.Over.Frame == nil {
			return
		}
		if name := call.Name.String(); isRefused(r, name, call.Over) {
			r.refuse(call, name+" with "+what, name)
		}
	})
}

// isImplied reports the frame that Spark gives a function in any case.
func isImplied(function string, frame *tree.Frame) bool {
	isRunning := frame.Start.Kind == "UNBOUNDED PRECEDING" && (frame.End == nil || frame.End.Kind == "CURRENT ROW")
	return isRunning && !dialect.Listed("LAG LEAD", function) && (frame.Unit == "RANGE") == dialect.Listed("CUME_DIST", function)
}

func isWhole(frame *tree.Frame) bool {
	return frame.Start.Kind == "UNBOUNDED PRECEDING" && frame.End != nil && frame.End.Kind == "UNBOUNDED FOLLOWING"
}
