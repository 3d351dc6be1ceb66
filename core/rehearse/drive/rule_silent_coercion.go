package drive

import (
	"cmp"
	"fmt"
	"slices"

	"sqlrehearse/core/check"

	"sqlrehearse/core/finding"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/text"
)

var silentCoercion = finding.Define(finding.Rule{
	Name:  "silent-coercion",
	Basis: finding.Documented,
	Problem: "The database turns the value into another to make it fit, and raises no error: MySQL compares `'1,3'` as 1, " +
		"a column without a zone drops the offset, a whole-number column or a cast that names no scale drops the cents. " +
		"Rounding to the decimals that a column declares is only a warning, and what the statement asks for is no finding.",
	Remedy: "Send the value in the column's own form, or give the column a type that holds it.",
})

func (s *session) blameCoercions(a *attempt) {
	trails := s.blameTrails(a)
	for _, coercion := range a.result.Coercions {
		isTraced := slices.ContainsFunc(trails, func(trail tap.Trail) bool {
			return trail.Reason == coercion.Reason && (coercion.Span.Len() == 0 || slices.Contains(trail.Origins, coercion.Span))
		})
		if coercion.Loss == tap.Respelled || isTraced {
			continue
		}
		became := spell(coercion.Became)
		span := cmp.Or(coercion.Span, a.spanOf(coercion.Sent))
		f := a.aboutValueIn(span, finding.Finding{
			Rule: silentCoercion, Effect: finding.Fragile, Basis: s.basis(),
			Message: fmt.Sprintf("%s silently turns %s into %s: %s", s.Dialect.Title, text.Excerpt(coercion.Sent), became, text.Sentence(coercion.Reason)),
			Trigger: coercion.Reason,
			Change:  &finding.Change{Sent: coercion.Sent, Read: coercion.Became},
		})
		// A literal of the author's own is no record's value.
		if coercion.Loss == tap.Altered && (f.Slot != nil || f.Cause != nil) {
			f.Effect = finding.Corrupts
		}
		// What the statement computes, such as the time, is rounded as its author expects.
		if coercion.Loss == tap.Rounded && span.Len() == 0 {
			f.Effect = finding.Note
		}
		told := func(other check.Finding) bool { return other.Place == f.Place && other.Effect >= f.Effect }
		if !slices.ContainsFunc(a.found, told) {
			a.found = append(a.found, f)
		}
	}
	if warning := a.result.Warning; warning != nil && a.worst() < finding.Corrupts {
		f := a.aboutValueIn(text.Span{End: len(a.statement.SQL)}, finding.Finding{
			Rule: silentCoercion, Effect: finding.Fragile, Basis: finding.Measured,
			Message: s.engine.Name + " raises no error, but warns: " + text.Sentence(warning.Message),
		})
		if warning.Stored && f.Cause != nil {
			f.Effect = finding.Corrupts
		}
		a.found = append(a.found, f)
	}
}
