package drive

import (
	"slices"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/platform"
	"sqlrehearse/core/render"
	"sqlrehearse/core/report"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/text"
)

const (
	// manyStatements suggests one for each record. Growing their list by degrees would take four times the memory.
	manyStatements = 1000
	keptFrames     = 500
)

// Sent is what the report keeps of a statement. There may be a million, so it holds only what sets it apart.
type Sent struct {
	*Frame
	First, Last *data.Value    // of its records
	InStep      int32          // its index among those of its step
	Result      *report.Result // nil until it has run
	Params      []*data.Value

	written string // the texts of its values, one after another
	values  []sentValue
}

// Frame is what statements have in common that differ only in their values.
type Frame struct {
	Step          *platform.Step
	Template      *render.Template
	Run           int32
	Reconstructed bool

	around []string    // the SQL before, between and after the values
	tags   []text.Span // of each value, in the template
}

type sentValue struct {
	source *data.Value
	length int32
	broken bool
}

// SentValue is the provenance of a piece of data.
type SentValue struct {
	Source    *data.Value // the one that a script made, if there is such
	Out, From text.Span   // in the SQL, and in the template
	Broken    bool
}

// SQL returns the statement's text.
func (sent *Sent) SQL() string {
	parts, written := make([]string, 0, 2*len(sent.around)), sent.written
	for i, value := range sent.values {
		parts = append(parts, sent.around[i], written[:value.length])
		written = written[value.length:]
	}
	return strings.Join(append(parts, sent.around[len(sent.values)]), "")
}

// Values returns the statement's pieces of data, in order.
func (sent *Sent) Values() []SentValue {
	values, out := make([]SentValue, len(sent.values)), text.Span{}
	for i, value := range sent.values {
		out = text.Span{End: int(value.length)}.Shift(out.End + len(sent.around[i]))
		values[i] = SentValue{Source: value.source, Out: out, From: sent.tags[i], Broken: value.broken}
	}
	return values
}

// listing is a driver's means of keeping statements small.
type listing struct {
	frames     map[*parser.Script]*Frame // the latest of each shape
	own        Frame                     // of the statement in hand
	written    []byte
	freeValues []sentValue
}

func (s *session) list(a *attempt) {
	sent := Sent{Frame: s.frameOf(a), Params: a.statement.Params(), InStep: int32(s.traffic.Statements)}
	sent.written, sent.values = s.valuesOf(a)
	if records := a.statement.Records; len(records) > 0 {
		sent.First, sent.Last = records[0].Record(), records[len(records)-1].Record()
	}
	if s.database != nil {
		sent.Result = a.reported()
	}
	if a.result.Status == tap.Failed {
		s.Failed++
	}
	if len(s.Sent) == manyStatements {
		s.Sent = slices.Grow(s.Sent, max(0, len(s.Records)-manyStatements))
	}
	s.Sent = append(s.Sent, sent)
	s.run().Statements++
	s.traffic.Statements++
}

func (s *session) frameOf(a *attempt) *Frame {
	l, statement := &s.listing, a.statement
	l.own = Frame{
		Step: s.Step, Template: statement.Template, Run: int32(len(s.Runs) - 1),
		Reconstructed: statement.Reconstructed || statement.Approximate, around: l.own.around[:0], tags: l.own.tags[:0],
	}
	end := 0
	for i := range a.checked.Values {
		piece := &a.checked.Values[i].Piece
		l.own.around, l.own.tags = append(l.own.around, statement.SQL[end:piece.Out.Start]), append(l.own.tags, piece.From)
		end = piece.Out.End
	}
	l.own.around = append(l.own.around, statement.SQL[end:])

	if known := l.frames[a.checked.Shape]; known != nil && known.equals(&l.own) {
		return known
	}
	if l.frames == nil || len(l.frames) >= keptFrames {
		l.frames = map[*parser.Script]*Frame{}
	}
	frame := new(l.own)
	frame.around, frame.tags = slices.Clone(frame.around), slices.Clone(frame.tags)
	l.frames[a.checked.Shape] = frame
	return frame
}

func (f *Frame) equals(other *Frame) bool {
	isAlike := f.Step == other.Step && f.Template == other.Template && f.Run == other.Run && f.Reconstructed == other.Reconstructed
	return isAlike && slices.Equal(f.around, other.around) && slices.Equal(f.tags, other.tags)
}

func (s *session) valuesOf(a *attempt) (written string, values []sentValue) {
	l, count := &s.listing, len(a.checked.Values)
	if len(l.freeValues) < count {
		l.freeValues = make([]sentValue, max(count, min(len(s.Sent)*count, 4096)))
	}
	values, l.freeValues, l.written = l.freeValues[:count:count], l.freeValues[count:], l.written[:0]
	for i := range values {
		piece := a.checked.Values[i].Piece
		l.written = append(l.written, piece.Out.Of(a.statement.SQL)...)
		values[i] = sentValue{length: int32(piece.Out.Len()), broken: a.effectOn(piece).IsError()}
		if len(piece.Data.Sources) > 0 {
			values[i].source = piece.Data.Sources[0]
		}
		if by := piece.Data.MadeBy(); by != "" {
			values[i].source = data.Made(nil, by, nil, piece.Data.Sources...)
		}
	}
	return string(l.written), values
}
