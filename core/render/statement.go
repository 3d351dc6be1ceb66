package render

import (
	"cmp"
	"sort"

	"sqlrehearse/core/data"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/text"
)

// Statement is one text sent to the database, with its provenance. It may hold several SQL statements.
type Statement struct {
	SQL      string
	Template *Template
	Pieces   []Piece  // in order, covering SQL without gaps; a piece of data may be empty
	Branches []Branch // the decisions that shaped it
	Loops    []Loop
	Findings []finding.Finding // raised while rendering it

	// Records are the records that it was rendered for, if any.
	Records []*data.Value
	// Target is the collection that it is for, on a database whose queries do not name theirs, or the procedure
	// whose OUT parameters the driver supplies.
	Target string
	// Reconstructed marks SQL that the platform generates, so the text is our guess at it.
	Reconstructed bool
	// Approximate marks the author's SQL inside a wrapper that is our guess.
	Approximate bool
	// IsSpent is set once it has been sent, if the rehearsal keeps nothing that points into it.
	IsSpent bool
}

// Piece is a stretch of a statement with one source.
type Piece struct {
	Out  text.Span // in the SQL
	From text.Span // in the template: the text that was copied, or the whole expression
	Data *Datum    // nil for the author's own text
}

// Datum is a value that an expression put into a statement.
type Datum struct {
	// Value is the expression's result, before the platform quotes it.
	Value *data.Value
	// Unescaped is what went into the expression's last helpers, if all they do is escape it; otherwise nil.
	Unescaped *data.Value
	// Sources are the fields that the value was computed from: the value itself, if no helper touched it.
	// It is empty for a constant.
	Sources []*data.Value
	Form    Form
}

// MadeBy names the script that made the value, or one that it was computed from. It is empty if none did.
func (d *Datum) MadeBy() string {
	by := d.Value.MadeBy()
	for _, source := range d.Sources {
		by = cmp.Or(by, source.MadeBy())
	}
	return by
}

// Form is how a value reaches the database.
type Form uint8

// The forms of a value.
const (
	Raw    Form = iota // pasted as it is
	Quoted             // pasted as the platform's literal for it, which for a number has no quotes
	Bound              // sent beside the text, which holds a placeholder
)

// Branch is one decision of a conditional.
type Branch struct {
	From   text.Span   // in the template: the whole block
	Out    text.Span   // in the SQL: what the block wrote
	Tested *data.Value // the field that decided; it may be undefined
	// ByTruth is set when the test was the field's truthiness, so that 0 and false went the way of null.
	ByTruth bool
	// Writes is set when the block prints the tested field if it is truthy.
	Writes bool
	Taken  bool
	// Others are values of the field that would likely take the other way.
	Others []*data.Value
}

// Loop is one pass of a template over a list.
type Loop struct {
	From text.Span   // in the template: the whole block
	Out  text.Span   // in the SQL: what all the rounds wrote
	Body text.Span   // in the template: what is repeated
	Over *data.Value // the list
}

// Verbatim returns the statement that is a span of the template, unchanged.
func Verbatim(t *Template, span text.Span) *Statement {
	return &Statement{SQL: span.Of(t.Text), Template: t, Pieces: []Piece{{Out: text.Span{End: span.Len()}, From: span}}}
}

// Params returns the bound values, in the order of their placeholders.
func (s *Statement) Params() []*data.Value {
	var params []*data.Value
	for _, piece := range s.Pieces {
		if piece.Data != nil && piece.Data.Form == Bound {
			params = append(params, piece.Data.Value)
		}
	}
	return params
}

// PiecesIn returns the pieces that have a byte in the span of the SQL, and the empty ones within it.
func (s *Statement) PiecesIn(span text.Span) []Piece {
	first := sort.Search(len(s.Pieces), func(i int) bool {
		out := s.Pieces[i].Out
		return out.End > span.Start || out.Start >= span.Start
	})
	last := first
	for last < len(s.Pieces) && (s.Pieces[last].Out.Start < span.End || span.Contains(s.Pieces[last].Out)) {
		last++
	}
	return s.Pieces[first:last]
}

// TemplateSpan returns the span of the template that produced a span of the SQL.
func (s *Statement) TemplateSpan(span text.Span) text.Span {
	start := s.templateOffset(span.Start, false)
	if span.Len() == 0 {
		return text.Span{Start: start, End: start}
	}
	end := s.templateOffset(span.End, true)
	// In a loop, later SQL can come from earlier in the template.
	return text.Span{Start: min(start, end), End: max(start, end)}
}

func (s *Statement) templateOffset(offset int, isEnd bool) int {
	if len(s.Pieces) == 0 {
		return 0
	}
	at := sort.Search(len(s.Pieces), func(i int) bool {
		return s.Pieces[i].Out.End > offset || isEnd && s.Pieces[i].Out.End == offset
	})
	if at == len(s.Pieces) {
		return s.Pieces[at-1].From.End
	}
	switch piece := s.Pieces[at]; {
	case piece.copied():
		return piece.From.Start + offset - piece.Out.Start
	case isEnd:
		return piece.From.End
	default:
		return piece.From.Start
	}
}

func (piece Piece) copied() bool { return piece.Data == nil && piece.From.Len() == piece.Out.Len() }

// Locate returns the place in the scenario that produced a span of the SQL.
func (s *Statement) Locate(span text.Span) finding.Place {
	return s.Template.Locate(s.TemplateSpan(span))
}

// Edit returns the edit to the config that replaces a span of the SQL. It reports false if the span
// holds data or is not the author's text as written.
func (s *Statement) Edit(span text.Span, replacement string) (text.Edit, bool) {
	from := s.TemplateSpan(span)
	if s.Reconstructed || from.End > len(s.Template.Text) || from.Of(s.Template.Text) != span.Of(s.SQL) {
		return text.Edit{}, false
	}
	return s.Template.Edit(from, replacement), true
}

// Cause returns the first field that put something into a span of the SQL, or nil.
func (s *Statement) Cause(span text.Span) *data.Value {
	for _, piece := range s.PiecesIn(span) {
		if piece.Data != nil && len(piece.Data.Sources) > 0 {
			return piece.Data.Sources[0]
		}
	}
	return nil
}
