package differential

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sqlrehearse/core/tap"
)

// Tally counts generated statements. Each is equal, unchecked or different; after one of the last two, so is the rest
// of its case.
type Tally struct {
	Statements, Equal, Unchecked, Different int
	Failing                                 int // of the equal ones
	PlanDependent                           int // cases that are equal only when the server is made to plan otherwise

	Reasons map[string]*Reason
	Kinds   map[string]*Kind
	shrunk  int
}

// NewTally returns one that has counted nothing.
func NewTally() Tally { return Tally{Reasons: map[string]*Reason{}, Kinds: map[string]*Kind{}} }

// Reason is why statements were unchecked.
type Reason struct {
	Count            int
	Message, Example string
}

// Kind is the differences that shrink to the same constructs.
type Kind struct {
	Count   int
	Example Difference
}

var particulars = regexp.MustCompile(`“[^”]*”|'[^']*'|\d+`)

func (t *Tally) noteUnchecked(count int, message, sql string) {
	t.Unchecked += count
	key := particulars.ReplaceAllString(message, "…")
	if t.Reasons[key] == nil {
		t.Reasons[key] = &Reason{Message: message, Example: sql}
	}
	reason := t.Reasons[key]
	reason.Count += count
	if len(sql) < len(reason.Example) {
		reason.Message, reason.Example = message, sql
	}
}

// Answered returns the share of the statements that were not unchecked, in percent.
func (t *Tally) Answered() float64 {
	return 100 * float64(t.Statements-t.Unchecked) / float64(t.Statements)
}

func (t *Tally) String() string {
	const format = "%d statements: %d equal (%d errors, %d under another plan), %d unchecked, %d different; %.2f%% answered"
	return fmt.Sprintf(format, t.Statements, t.Equal, t.Failing, t.PlanDependent, t.Unchecked, t.Different, t.Answered())
}

// SortedReasons returns the commonest first.
func (t *Tally) SortedReasons() []*Reason {
	return slices.SortedFunc(maps.Values(t.Reasons), func(a, b *Reason) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Message, b.Message))
	})
}

// SortedKinds returns the worst first, and of those the commonest.
func (t *Tally) SortedKinds() []*Kind {
	return slices.SortedFunc(maps.Values(t.Kinds), func(a, b *Kind) int {
		worse := slices.Index(aspects, a.Example.Aspect) - slices.Index(aspects, b.Example.Aspect)
		return cmp.Or(worse, b.Count-a.Count, strings.Compare(a.Example.script(), b.Example.script()))
	})
}

func (r *Reason) String() string {
	return fmt.Sprintf("%d× %s\n    %s", r.Count, r.Message, r.Example)
}

func (k *Kind) String() string {
	d := k.Example
	lines := []string{fmt.Sprintf("%d× %s", k.Count, d.Aspect)}
	for _, sql := range d.data.Inserts() {
		lines = append(lines, "given  "+sql)
	}
	lines = append(lines, d.all()[:d.At+1]...)
	lines = append(lines,
		"server "+d.Theirs[d.At].describe(d.Aspect, d.Ours[d.At]),
		"ours   "+d.Ours[d.At].describe(d.Aspect, d.Theirs[d.At]))
	return strings.Join(lines, "\n    ")
}

// Fixture returns a scenario for the folder fixtures/cases, which expects what the server answered.
func (d Difference) Fixture(dialect string) []byte {
	type expectation struct {
		Verdict string        `json:"verdict,omitempty"`
		SQL     []string      `json:"sql"`
		Output  [][][]*string `json:"output"`
	}
	statements := d.all()[:max(d.At+1, len(d.Statements))]
	expect, rows := expectation{}, [][]*string{}
	for i, answer := range d.Theirs[:len(statements)] {
		rows = append(rows, answer.Rows...)
		if answer.Status == tap.Failed {
			expect.Verdict = "fails"
		}
		expect.SQL = append(expect.SQL, statements[i]+";")
	}
	expect.Output = [][][]*string{rows}

	var fixture strings.Builder
	encoder := json.NewEncoder(&fixture)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	must(0, encoder.Encode(struct {
		Version  int         `json:"version"`
		Platform string      `json:"platform"`
		Dialect  string      `json:"dialect"`
		Schema   string      `json:"schema"`
		Config   string      `json:"config"`
		Expect   expectation `json:"expect"`
	}{Version: 1, Platform: "sql", Dialect: dialect, Schema: d.Schema, Config: scriptOf(statements), Expect: expect}))
	return []byte(fixture.String())
}
