// Package scenario reads the document that is a file, a fixture and the content of a link,
// and the texts that people paste into it.
package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"sqlrehearse/core/data"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/text"
)

// Version is the newest format that this release reads.
const Version = 1

// Limits on input. Past one, a scenario is refused.
const (
	MaxSize    = 64 << 20 // bytes in a scenario, also once a link is unpacked
	MaxRecords = 250_000
	MaxRuns    = 100
)

// Scenario is a config with all that is needed to rehearse it.
type Scenario struct {
	Title    string
	Platform string // "" if it is to be detected
	Dialect  string // "" if the config is to tell

	Config    Config
	Records   Records
	Inputs    []Input
	Schema    string
	Databases []Database
	Variables *data.Value // an object, rooted at data.Variables
	Options   Options
	Now       time.Time // zero if the scenario sets no clock
	Zone      *time.Location
	Runs      []Run // at least one
	Verify    string
	Expect    Expect

	ParameterFile string // Informatica's, as text

	source   string
	document *data.Value
}

// Input is the records that enter a step, in place of whatever is upstream.
type Input struct {
	Step    string // its ID or title
	Records Records
}

// Database is a further database, beside the one of the scenario's own dialect and schema.
type Database struct {
	Name   string // of a connection or account, or else of a dialect
	Schema string
}

// Options is what a platform keeps outside its config. A number is 0 when it is not given.
type Options struct {
	PageSize         int
	BatchSize        int
	ChunkSize        int
	AutoCommit       *bool
	Preview          bool
	Step             string
	Session          string // whose sections of the parameter file apply
	Flow             string
	DefaultSchema    string
	HistoricDateTime time.Time
	Ignore           []string
}

// Run is one of the successive runs on the same tables.
type Run struct {
	Now       time.Time // zero for the clock of the run before
	Before    string
	Records   *Records // nil for the scenario's
	FailAfter *int
	// StartTime and EndTime give a delta run a window of its own. Each is zero unless it is given.
	StartTime, EndTime time.Time
}

// Error says why a scenario cannot be used at all.
type Error struct {
	// Place is in the text of one of the scenario's fields or, if it names none, in the document itself.
	Place   finding.Place
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an *Error.
func Errorf(place finding.Place, format string, args ...any) error {
	return &Error{place, fmt.Sprintf(format, args...)}
}

// Source returns the document's text.
func (s *Scenario) Source() string { return s.source }

// Document returns the document's JSON, with spans in Source.
func (s *Scenario) Document() *data.Value { return s.document }

// Field returns the JSON of a field, named as in a finding's place: "config", "runs[1].before",
// "inputs.STEP", "databases.NAME.schema".
func (s *Scenario) Field(name string) *data.Value {
	if step, isInput := strings.CutPrefix(name, "inputs."); isInput {
		return s.document.Get("inputs", step)
	}
	if rest, isDatabase := strings.CutPrefix(name, "databases."); isDatabase {
		return s.document.Get("databases", strings.TrimSuffix(rest, ".schema"), "schema")
	}
	var run int
	var inner string
	if _, err := fmt.Sscanf(name, "runs[%d].%s", &run, &inner); err == nil {
		return s.document.Get("runs").At(run).Get(inner)
	}
	return s.document.Get(name)
}

// Text returns the text that a finding's place refers to: what a string field holds, or another field's JSON.
func (s *Scenario) Text(field string) string {
	if field == "" {
		return s.source
	}
	value := s.Field(field)
	switch {
	case value.Absent():
		return ""
	case value.Kind() == data.String:
		return value.Text()
	}
	return value.Span().Of(s.source)
}

var hasScenarioField = regexp.MustCompile(`"config"\s*:`)

// IsDocument reports whether a text is meant as a scenario, and not as a vendor's config or SQL.
func IsDocument(source string) bool {
	config, err := ReadConfig(source)
	if err != nil {
		return hasScenarioField.MatchString(source)
	}
	return HasDocumentFields(config.JSON)
}

// HasDocumentFields is IsDocument for a text that has been read.
func HasDocumentFields(root *data.Value) bool {
	return root.Has("config") || root.Has("version") && (root.Has("dialect") || root.Has("platform") || root.Has("records"))
}

// FieldText is Text for a document that may not be a usable scenario.
func FieldText(document, field string) string {
	parsed, _ := data.Parse(document) // without JSON there are no fields
	return (&Scenario{source: document, document: parsed}).Text(field)
}

// RunField names a field of a run, for Field and Text.
func RunField(run int, name string) string { return fmt.Sprintf("runs[%d].%s", run, name) }

// InputField names the field that holds a step's inputs.
func InputField(step string) string { return "inputs." + step }

// SchemaField names the field that holds a further database's schema.
func SchemaField(database string) string { return "databases." + database + ".schema" }

// HasDatabase reports whether the scenario lists a further database by a name.
func (s *Scenario) HasDatabase(name string) bool {
	return slices.ContainsFunc(s.Databases, func(database Database) bool { return strings.EqualFold(database.Name, name) })
}

// AllRecords returns the scenario's records, and then those of each run.
func (s *Scenario) AllRecords() []*data.Value {
	all := slices.Clip(s.Records.List)
	for _, run := range s.Runs {
		if run.Records != nil {
			all = append(all, run.Records.List...)
		}
	}
	return all
}

// WithConfig returns the scenario with another config text. All else keeps its formatting.
func (s *Scenario) WithConfig(config string) (*Scenario, error) {
	field := s.document.Get("config")
	if field.Kind() == data.String {
		config = data.NewString(config).JSON()
	}
	source, _ := text.Apply(s.source, []text.Edit{{Span: field.Span(), Text: config}})
	return Parse(source)
}

// Reconfigured is a quick WithConfig for a trial: only Config changes, and not the document.
func (s *Scenario) Reconfigured(config string) (*Scenario, error) {
	trial := *s
	var err error
	trial.Config, err = ReadConfig(config)
	return &trial, err
}

// With returns the scenario with the members of an object, such as a witness, in place of its own fields.
// The other fields keep their formatting, so places in them stay true.
func (s *Scenario) With(fields *data.Value) (*Scenario, error) { return Parse(s.SourceWith(fields)) }

// SourceWith returns the document that With reads.
func (s *Scenario) SourceWith(fields *data.Value) string {
	var edits []text.Edit
	for _, member := range fields.Members() {
		written, _ := member.Value.MarshalJSON()
		if s.document.Has(member.Key) {
			edits = append(edits, text.Edit{Span: s.document.Get(member.Key).Span(), Text: string(written)})
			continue
		}
		first := s.document.Span().Start + len("{")
		added := fmt.Sprintf("%s: %s,", data.NewString(member.Key).JSON(), written)
		edits = append(edits, text.Edit{Span: text.Span{Start: first, End: first}, Text: added})
	}
	source, _ := text.Apply(s.source, edits)
	return source
}
