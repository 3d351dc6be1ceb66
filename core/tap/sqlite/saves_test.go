package sqlite_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"sqlrehearse/core/tap"
)

// A map of rows, copied at each savepoint, says what the table must hold. On MySQL a failure spoils no transaction.
func TestRollbacksLeaveWhatAModelLeaves(t *testing.T) {
	const schema = "CREATE TABLE p (id INT PRIMARY KEY); INSERT INTO p VALUES (0), (1); " +
		"CREATE TABLE c (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id))"
	for seed := range uint64(150) {
		random, database := rand.New(rand.NewPCG(seed, 0)), openWith(t, "mysql", schema)
		rows := map[int]int{}
		var saves []map[int]int
		var sent []string
		send := func(format string, args ...any) bool {
			sent = append(sent, fmt.Sprintf(format, args...))
			return database.Exec(tap.Request{SQL: sent[len(sent)-1]}).Status == tap.Done
		}
		for range 30 {
			id, parent, depth := random.IntN(20), random.IntN(3), random.IntN(len(saves)+1)
			_, isThere := rows[id]
			switch action := random.IntN(10); {
			case action < 4 && send("INSERT INTO c VALUES (%d, 0), (%d, %d)", id, id+1, parent):
				rows[id], rows[id+1] = 0, parent
			case action == 4 && send("UPDATE c SET p = %d WHERE id = %d", parent, id) && isThere:
				rows[id] = parent
			case action == 5 && send("DELETE FROM c WHERE id = %d", id):
				delete(rows, id)
			case action < 6:
			case len(saves) == 0:
				database.Begin()
				saves = append(saves, maps.Clone(rows))
			case action < 8 && send("SAVEPOINT s%d", len(saves)):
				saves = append(saves, maps.Clone(rows))
			case depth == 0 || depth == len(saves):
				if database.End(depth > 0); depth == 0 {
					rows = saves[0]
				}
				saves = nil
			case send("ROLLBACK TO s%d", depth):
				rows, saves = maps.Clone(saves[depth]), saves[:depth+1]
			}
			want := "done0"
			for _, id := range slices.Sorted(maps.Keys(rows)) {
				want += fmt.Sprint([]int{id, rows[id]})
			}
			if got := outcomeOf(database.Exec(tap.Request{SQL: "SELECT id, p FROM c ORDER BY id"})); got != want {
				t.Fatalf("seed %d, after %q:\ngot  %s\nwant %s", seed, sent, got, want)
			}
		}
	}
}
