package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"sqlrehearse/core/data"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/report"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/text"
)

// How much of a long report is printed for people. The JSON has all of it.
const (
	shownStatements = 10
	shownOfEachStep = 3
	shownEdits      = 6
	shownRows       = 20
	shownColumns    = 100 // of a source line
	shownSQL        = 2000
)

func (t Terminal) printReport(out io.Writer, o *outcome) {
	summary := o.report
	if len(o.Beside) > 0 {
		fmt.Fprintln(out, "-- With", printable(namesOf(o.Beside)))
	}
	if summary.RecordReading != "" {
		fmt.Fprintln(out, "-- Read", printable(text.Sentence(summary.RecordReading)))
	}
	for _, step := range summary.Steps {
		shown := shownStatements
		if len(summary.Steps) > 1 && step.Statements+len(step.Logs) > 0 {
			shown = shownOfEachStep
			fmt.Fprintln(out, "-- Step:", printable(step.Title))
		}
		for _, statement := range o.rehearsal.StatementsOf(step.ID, 0, shown) {
			printStatement(out, statement)
		}
		if more := step.Statements - shown; more > 0 {
			fmt.Fprintf(out, "… and %s more\n", text.Count(more, "statement"))
		}
		printLogs(out, step)
	}
	if summary.Verify != nil {
		printRows(out, summary.Verify, shownRows)
	}
	for _, f := range summary.Findings {
		fmt.Fprintln(out)
		t.printFinding(out, o, f)
	}
	printDiff(out, summary.Expectation)
	if len(summary.Steps) > 1 {
		printSteps(out, summary.Steps)
	}
	fmt.Fprintln(out)
	t.printVerdict(out, o)
	printEngine(out, summary.Engine)
}

func printStatement(out io.Writer, statement report.Statement) {
	sql := []rune(statement.SQL)
	if len(sql) > shownSQL {
		sql = append(sql[:shownSQL], '…')
	}
	for line := range strings.Lines(string(sql)) {
		fmt.Fprintln(out, printable(strings.TrimRight(line, "\r\n")))
	}
	if len(statement.Params) > 0 {
		fmt.Fprintln(out, "  -- bound:", printable(data.NewArray(statement.Params...).JSON()))
	}
	printMakers(out, statement)
	if result := statement.Result; result != nil {
		fmt.Fprintln(out, "  --", printable(describe(result)))
	}
}

// printDiff marks an expected row that is missing with -, and one that is not expected with +.
func printDiff(out io.Writer, expectation *report.Expectation) {
	if expectation == nil || expectation.Diff == nil {
		return
	}
	diff := expectation.Diff
	rows := &report.Rows{Columns: append([]string{""}, diff.Columns...)}
	marks := map[string]string{report.Missing: "- expected", report.Unexpected: "+ found"}
	for _, row := range diff.Rows[:min(len(diff.Rows), 2*shownRows)] {
		cells := []*string{new(marks[row.State])}
		for _, cell := range row.Cells {
			if cell != nil {
				cell = new(data.NewString(*cell).JSON()) // quoted, since a space or the word NULL may be the difference
			}
			cells = append(cells, cell)
		}
		rows.Rows = append(rows.Rows, cells)
	}
	printRows(out, rows, len(rows.Rows))
	if more := diff.Missing + diff.Unexpected - len(rows.Rows); more > 0 {
		fmt.Fprintf(out, "… and %s more\n", text.Count(more, "row"))
	}
}

func printSteps(out io.Writer, steps []report.Step) {
	rows := &report.Rows{Columns: []string{"step", "kind", "in", "out", "verdict"}}
	counted := func(records int, isUnknown bool) *string {
		if isUnknown {
			return new("?")
		}
		return new(strconv.Itoa(records))
	}
	for _, step := range steps {
		verdict := step.Verdict
		if step.Skipped && verdict == "ok" {
			verdict = "not run"
		}
		rows.Rows = append(rows.Rows, []*string{
			&step.Title, &step.Kind, counted(step.RecordsIn, step.InUnknown), counted(step.RecordsOut, step.OutUnknown), &verdict,
		})
	}
	printRows(out, rows, len(steps))
}

func (t Terminal) printVerdict(out io.Writer, o *outcome) {
	fmt.Fprintf(out, "%s: %s: %s\n", printable(o.Name()), t.paint(o.report.Verdict), printable(o.report.Summary))
}

func printEngine(out io.Writer, engine *tap.Engine) {
	if engine != nil && engine.Emulated {
		fmt.Fprintln(out, "This is an emulation on "+engine.Name+".")
	} else if engine != nil {
		fmt.Fprintln(out, "It ran on "+printable(engine.Name)+". "+engine.Note)
	}
}

func describe(result *report.Result) string {
	switch {
	case result.Status != tap.Done:
		return string(result.Status) + ": " + result.Message
	case result.RowsCut:
		return "the first " + text.Count(*result.RowsRead, "row") + " read; the rest is cut"
	case result.RowsRead != nil:
		return text.Count(*result.RowsRead, "row") + " read"
	}
	return text.Count(int(result.Affected), "row") + " affected"
}

func printRows(out io.Writer, rows *report.Rows, shown int) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	line := func(cells []string) {
		for i, cell := range cells {
			cells[i] = strings.ReplaceAll(printable(cell), "\t", `\t`)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	fmt.Fprintln(out)
	line(slices.Clone(rows.Columns))
	for _, row := range rows.Rows[:min(len(rows.Rows), shown)] {
		var cells []string
		for _, cell := range row {
			cells = append(cells, *cmp.Or(cell, new("NULL")))
		}
		line(cells)
	}
	_ = table.Flush() // the caller's own Flush reports a failed write
	if more := len(rows.Rows) - shown; more > 0 {
		fmt.Fprintf(out, "… and %s more\n", text.Count(more, "row"))
	}
}

func (t Terminal) printFinding(out io.Writer, o *outcome, f report.Finding) {
	printAt(out, o.locate(f.Place), t.paint(f.Severity), fmt.Sprintf("%s [%s, %s]", f.Message, f.Rule, f.Basis))
	detail := func(label, content string) {
		if content != "" {
			fmt.Fprintf(out, "  %s: %s\n", label, printable(content))
		}
	}
	if f.Record != nil {
		where := strconv.Itoa(*f.Record + 1)
		if f.Count > 1 {
			where += fmt.Sprintf(", and %s more", text.Count(f.Count-1, "time"))
		}
		detail("record", where)
	}
	printStages(out, f.Stages)
	detail("help", f.Help)
	if witness := f.Witness.JSON(); f.Witness != nil && len(witness) < shownSQL {
		detail("witness", witness)
	}
	if f.Fix != nil {
		var edits []string
		for _, edit := range f.Fix.Edits[:min(len(f.Fix.Edits), shownEdits)] {
			edits = append(edits, edit.Text)
		}
		if more := len(f.Fix.Edits) - shownEdits; more > 0 {
			edits = append(edits, "and "+text.Count(more, "more edit"))
		}
		label := "suggestion"
		if f.Fix.Safe {
			label = "fix"
		}
		detail(label, f.Fix.Title+": "+strings.Join(edits, " … "))
		detail("caveat", f.Fix.Caveat)
	}
}

func printStages(out io.Writer, stages []finding.Stage) {
	width := 0
	for _, stage := range stages {
		width = max(width, utf8.RuneCountInString(printable(stage.Name)))
	}
	for i, stage := range stages {
		lead, value, mark := "→", "NULL", ""
		if i == 0 {
			lead = " "
		}
		if stage.Value != nil {
			value = text.Excerpt(*stage.Value)
		}
		if stage.Changed {
			mark = "  (changed here)"
		}
		fmt.Fprintf(out, "  %s %-*s  %s%s\n", lead, width, printable(stage.Name), printable(value), mark)
	}
}

// printAt writes a message as a compiler does, with the line and a caret.
func printAt(out io.Writer, at location, severity, message string) {
	if !at.isExact {
		fmt.Fprintf(out, "%s: %s: %s\n", printable(at.file.Name), severity, printable(message))
		return
	}
	fmt.Fprintf(out, "%s:%d:%d: %s: %s\n", printable(at.file.Name), at.start.Line, at.start.Column, severity, printable(message))
	source, span := at.file.Text, text.Span{Start: at.start.Offset, End: at.end.Offset}
	shown := func(s string) []rune { return []rune(printable(strings.NewReplacer("\t", " ", "\r", "").Replace(s))) }
	line, _, _ := strings.Cut(source[span.Start:], "\n")
	// A line may be megabytes long.
	const enough = 2 * shownColumns * utf8.UTFMax
	line = line[:min(len(line), enough)]
	lead := source[max(0, span.Start-enough):span.Start]
	before := shown(lead[strings.LastIndex(lead, "\n")+1:])
	marked, rest := shown(line[:min(len(line), span.Len())]), shown(line)
	if len(before) > shownColumns/2 {
		before = append([]rune("…"), before[len(before)-shownColumns/2:]...)
	}
	if room := shownColumns - len(before); len(rest) > room {
		rest = append(rest[:room], '…')
	}
	fmt.Fprintf(out, "  %s%s\n  %s^%s\n", string(before), string(rest), strings.Repeat(" ", len(before)), strings.Repeat("~", max(0, min(len(marked), len(rest))-1)))
}

// printable spells out control characters, so that a record cannot steer the terminal.
func printable(s string) string {
	var out strings.Builder
	for _, char := range s {
		if char != '\t' && (unicode.IsControl(char) || unicode.Is(unicode.Bidi_Control, char)) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(char), "'"))
		} else {
			out.WriteRune(char)
		}
	}
	return out.String()
}
