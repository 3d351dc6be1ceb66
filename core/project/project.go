// Package project turns the files that people keep into scenarios. It joins Celigo's documents by their IDs, takes
// records and schemas from the files beside a config, and remembers which file each part came from.
package project

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/platform/celigo"
	"sqlrehearse/core/platform/celigosync"
	"sqlrehearse/core/platform/known"
	"sqlrehearse/core/scenario"
)

// Project is what some files hold.
type Project struct {
	Cases   []*Case // in the order of their files
	Skipped []Skip
	Idle    int // how many flows and pipelines have no database step

	reader *reader
}

// Skip is a file that was left out, although its owner may think that it counts.
type Skip struct {
	File *File
	Why  string // a sentence that is also true of several files
}

// Given is what holds for every case, whatever its files say.
type Given struct {
	Dialect, Platform, Session  string
	Records, Schema, Parameters *File
	Flow                        string // among those of a scenario
}

type reader struct {
	Project
	given      Given
	companions companions
	account    account
	pipelines  []*document // out of lists
}

// Read sorts files into cases.
func Read(files []*File, given Given) *Project {
	r := &reader{given: given, companions: companions{}}
	r.Project.reader = r
	var companions []*File
	for _, file := range files {
		if isCompanionFile(file) {
			r.companions.add(file)
			companions = append(companions, file)
		}
	}
	for _, file := range files {
		if !isCompanionFile(file) {
			r.sort(file)
		}
	}
	r.addCeligoCases()
	r.furnishCases()
	r.accountForCompanions(companions)
	position := map[*File]int{}
	for i, file := range files {
		position[file] = i
	}
	slices.SortStableFunc(r.Cases, func(a, b *Case) int { return cmp.Compare(position[a.File], position[b.File]) })
	return &r.Project
}

var (
	// signOfStep is in a config or a scenario, even in one that is broken.
	signOfStep = regexp.MustCompile(`"(?:_id|adaptorType|rdbms|jdbc|query|queries|queryType|pageGenerators|pageProcessors|routers|` +
		`snap_map|property_map|sqlStatement|ingestionMode|config|dialect)"\s*:`)
	// keyOfStep is in no other JSON, so a file that has it and was not understood is worth a word.
	keyOfStep = regexp.MustCompile(`\\*"(?:adaptorType\\*"\s*:\s*\\*"(?:RDBMS|JDBC)|(?:snap_map|sqlStatement|ingestionMode)\\*"\s*:)`)
	holdsSQL  = regexp.MustCompile(`(?is)(?:\b|\\n)(?:SELECT\b.+\bFROM|INSERT\b.+\bINTO|UPDATE\b.+\bSET|DELETE\b.+\bFROM|MERGE\b.+\bINTO|CALL|EXEC)\b`)
)

func (r *reader) sort(file *File) {
	switch kind := extension(file.Name); {
	case file.Err != nil:
		r.sortUnreadable(file, file.Err.Error()+".")
	case kind == ".js":
		r.account.scripts = append(r.account.scripts, file)
	case strings.HasSuffix(file.Name, ".link.json") && file.Role != Named:
		// It stands for a document elsewhere in the tree, which is found by its ID.
	case file.Role == Named && slices.Contains([]string{".csv", ".tsv"}, kind):
		r.Cases = append(r.Cases, failedCase(file, fmt.Errorf("%s holds records. Give it with --records", file.Name)))
	case file.Role != Named && kind == ".sql":
		r.sortSQL(file)
	case file.Role != Named && kind == ".xml":
		if strings.Contains(file.Text, "<POWERMART") {
			r.skip(file, "A PowerCenter export is not read. Put its override into a scenario.")
		}
	default:
		r.sortText(file)
	}
}

// sortUnreadable lets a file pass only if enough of it was read to see that it is something else.
func (r *reader) sortUnreadable(file *File, why string) {
	kind := extension(file.Name)
	switch {
	case file.Role == Named:
		r.addWhole(file)
	case file.Role == Nearby, kind == ".js", kind == ".xml":
	case kind == ".sql":
		r.sortSQL(file)
	case file.Err != nil && file.Text == "", kind != ".json", signOfStep.MatchString(file.Text):
		r.addWhole(file)
	default:
		r.skip(file, why)
	}
}

// sortSQL takes bare SQL for a step only on a sign from its owner, since most is a migration or a report.
func (r *reader) sortSQL(file *File) {
	if r.companions.hasNamedAfter(file) {
		r.addWhole(file)
		return
	}
	r.skip(file, "Bare SQL is rehearsed only if you name it, or if a file such as NAME.records.csv lies beside it.")
}

func (r *reader) sortText(file *File) {
	values, err := valuesIn(file.Text)
	switch {
	case err != nil, len(values) == 0:
		r.sortUnreadable(file, "It cannot be read as JSON.")
	case len(values) == 1 && isScenario(file, values[0]):
		r.add(&Case{File: file, scenario: file})
	case len(values) == 1 && isOtherConfig(file, values[0]):
		r.addWhole(file)
	case r.account.hold(newHolder(file, values)):
	case r.addPipelines(file, values):
	case file.Role == Named, extension(file.Name) == ".slp":
		r.addWhole(file)
	case len(values) == 1 && isSection(file, values[0]):
		r.addWhole(file)
	case keyOfStep.MatchString(file.Text):
		r.skip(file, "It mentions a database step, but is no config or scenario.")
	}
}

// valuesIn reads one JSON value, or several that follow one another. Bare SQL has none.
func valuesIn(content string) ([]*data.Value, error) {
	config, err := scenario.ReadConfig(content)
	if err == nil && config.JSON == nil {
		return nil, nil
	}
	if err == nil {
		return []*data.Value{config.JSON}, nil
	}
	content, start := scenario.Unwrapped(content)
	var values []*data.Value
	for _, span := range data.Split(content) {
		value, malformed := data.ParseAt(span.Of(content), start+span.Start)
		if malformed != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// isScenario is stricter for a file that nobody named, since many tools have a key named config.
func isScenario(file *File, root *data.Value) bool {
	if !scenario.HasDocumentFields(root) {
		return false
	}
	if file.Role == Named {
		return true
	}
	config := root.Get("config")
	if !root.Has("config") {
		return root.Get("version").Kind() == data.Number && root.Has("dialect")
	}
	hasOwnField := slices.ContainsFunc([]string{"dialect", "records", "verify", "expect", "runs"}, root.Has)
	return hasOwnField || holdsSQL.MatchString(config.JSON()) || keyOfStep.MatchString(file.Text)
}

// isOtherConfig reports whether a file is the config of a platform that keeps all of a job in one file.
func isOtherConfig(file *File, root *data.Value) bool {
	detected := known.Detect(scenario.Config{Text: file.Text, JSON: root})
	if detected == nil || detected == celigo.Platform || detected == celigosync.Platform {
		return false
	}
	queries := root.Get("queries")
	return file.Role == Named || queries.Absent() || holdsSQL.MatchString(queries.JSON())
}

// isSection reports whether a file holds only the inside of a step, such as its query.
func isSection(file *File, root *data.Value) bool {
	return known.Detect(scenario.Config{Text: file.Text, JSON: root}) != nil && holdsSQL.MatchString(file.Text)
}

func isPipeline(value *data.Value) bool { return value.Has("snap_map") }

// addPipelines takes a list of SnapLogic's pipelines apart.
func (r *reader) addPipelines(file *File, values []*data.Value) bool {
	pipelines := find(values, isPipeline)
	for i, pipeline := range pipelines {
		title := cmp.Or(pipeline.Get("property_map", "info", "label", "value").Text(), fmt.Sprint("pipeline ", i+1))
		lead := &document{Value: pipeline, file: file}
		r.pipelines = append(r.pipelines, lead)
		r.add(&Case{File: file, Title: title, lead: lead, isShared: true})
	}
	return len(pipelines) > 0
}

// find returns the values that match, also from within lists and the wrappers of an API's reply.
func find(values []*data.Value, matches func(*data.Value) bool) []*data.Value {
	var found []*data.Value
	for _, value := range values {
		if matches(value) {
			found = append(found, value)
		} else {
			found = append(found, find(value.Items(), matches)...)
		}
	}
	return found
}

func (r *reader) addWhole(file *File) { r.add(wholeCase(file)) }

func (r *reader) add(c *Case) {
	if c.File.Role != Nearby {
		r.Cases = append(r.Cases, c)
	}
}

func (r *reader) skip(file *File, why string) {
	if file.Role != Nearby {
		r.Skipped = append(r.Skipped, Skip{File: file, Why: why})
	}
}
