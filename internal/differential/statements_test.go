package differential_test

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"sqlrehearse/internal/differential"
)

var (
	seed          = flag.Uint64("seed", 1, "of the generated statements")
	count         = flag.Int("statements", 1500, "how many to generate for each database")
	leastAnswered = flag.Float64("answered", 90, "the least share of the statements that must be answered, in percent")
	matching      = flag.String("matching", "", "compare only the cases with a statement that this regular expression matches")
	withSpark     = flag.Bool("spark", false, "also compare Databricks with Spark, which takes minutes")
	fixtureFolder = flag.String("fixtures", "", "a folder in which to write each kind of difference as a fixture")
)

const (
	shownReasons  = 10
	triesForMatch = 100_000
)

// A statement's answer must be the server's, or else be unchecked.
func runsStatementsAlike(t *testing.T, dialect string, comparison *differential.Comparison) {
	compareGenerated(t, dialect, comparison, (*differential.Generator).Next)
	if comparison.Answered() < *leastAnswered {
		t.Errorf("fewer than %v%% are answered", *leastAnswered)
	}
}

// So it must with values of unexpected types, of which far more are unchecked.
func runsMisfitsAlike(t *testing.T, dialect string, comparison *differential.Comparison) {
	comparison.AnyClass = true
	defer func() { comparison.AnyClass = false }()
	compareGenerated(t, dialect, comparison, (*differential.Generator).NextMisfit)
}

func compareGenerated(t *testing.T, dialect string, comparison *differential.Comparison, generate func(*differential.Generator) differential.Case) {
	comparison.Tally = differential.NewTally()
	generator, wanted := differential.NewGenerator(dialect, *seed), regexp.MustCompile(*matching)
	for tried := 0; comparison.Statements < *count; tried++ {
		if tried == triesForMatch && comparison.Statements == 0 {
			t.Fatalf("no statement matches %s", wanted)
		}
		if next := generate(generator); slices.ContainsFunc(next.Statements, wanted.MatchString) {
			comparison.Add(next)
		}
	}
	t.Logf("%s, seed %d, %s", dialect, *seed, &comparison.Tally)
	reasons := comparison.SortedReasons()
	for _, reason := range reasons[:min(shownReasons, len(reasons))] {
		t.Log("unchecked", reason)
	}
	for i, kind := range comparison.SortedKinds() {
		t.Error(kind)
		if *fixtureFolder != "" {
			name := fmt.Sprintf("%s-%s-%d-%d.json", dialect, path.Base(t.Name()), *seed, i+1)
			must(0, os.MkdirAll(*fixtureFolder, 0o755))
			must(0, os.WriteFile(filepath.Join(*fixtureFolder, name), kind.Example.Fixture(dialect), 0o644))
		}
	}
}
