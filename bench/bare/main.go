//go:build js

// Command bare runs lines of SQL on go-sqlite3 with nothing around it, in the place of the page's run module.
package main

import (
	"errors"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall/js"

	"github.com/ncruces/go-sqlite3"
)

func main() {
	// As in the page's modules.
	debug.SetGCPercent(200)
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)
	js.Global().Set("sqlrehearse", js.FuncOf(func(_ js.Value, args []js.Value) any {
		script := make([]byte, args[1].Index(0).Length())
		js.CopyBytesToGo(script, args[1].Index(0))
		conn, err := sqlite3.Open(":memory:")
		for statement := range strings.Lines(string(script)) {
			if err == nil {
				err = conn.Exec(statement)
			}
		}
		if err = errors.Join(err, conn.Close()); err != nil {
			panic(err)
		}
		return `{"result": {"verdict": "ok"}}`
	}))
	select {}
}
