//go:build js && wasm

package page

import (
	"cmp"
	"errors"
	"slices"
	"syscall/js"
	"time"

	"simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

const (
	databaseName    = "simbias"
	storeName       = "checkpoints"
	keptCheckpoints = 3
)

// A checkpoint is a saved run in IndexedDB, under its settings. Tabs with the same settings share one, and the longer run wins.
type checkpoint struct {
	key      string
	count    uint64
	finished bool
	time     float64
	blob     js.Value
}

// storage returns a global whose getter throws where storage is blocked. Go survives that only inside a call.
func storage(name string) js.Value { return dom.Window.Get("Reflect").Call("get", dom.Window, name) }

// settle waits for an IndexedDB request or transaction to fire its event of success.
func settle(target js.Value, success string) error {
	outcome := make(chan error, 1)
	listener := dom.Callback(func(e js.Value) {
		var err error
		if e.Get("type").String() != success {
			err = errors.New("the browser refused")
			if cause := e.Get("target").Get("error"); cause.Truthy() {
				err = errors.New(cause.Get("name").String())
			}
		}
		select {
		case outcome <- err:
		default:
		}
	})
	defer listener.Release()
	for _, event := range []string{success, "error", "abort"} {
		target.Set("on"+event, listener)
		defer target.Set("on"+event, js.Null())
	}
	return <-outcome
}

// withStore runs one transaction, in which f is given the stored checkpoints, newest first.
func withStore(f func(store js.Value, stored []checkpoint)) (err error) {
	thrown := port.Try(func() {
		factory := storage("indexedDB")
		if !factory.Truthy() {
			err = errors.New("there is no IndexedDB")
			return
		}
		opening := factory.Call("open", databaseName, 1)
		create := dom.Callback(func(js.Value) {
			opening.Get("result").Call("createObjectStore", storeName, map[string]any{"keyPath": "key"})
		})
		defer create.Release()
		opening.Set("onupgradeneeded", create)
		if err = settle(opening, "success"); err != nil {
			return
		}
		defer opening.Get("result").Call("close")
		transaction := opening.Get("result").Call("transaction", storeName, "readwrite")
		store := transaction.Call("objectStore", storeName)
		reading := store.Call("getAll")
		// Go resumes this goroutine within the request's event, so the transaction is still active.
		if err = settle(reading, "success"); err == nil {
			f(store, readCheckpoints(reading.Get("result")))
			err = settle(transaction, "complete")
		}
	})
	return cmp.Or(thrown, err)
}

func readCheckpoints(records js.Value) []checkpoint {
	var stored []checkpoint
	for _, r := range dom.Items(records) {
		stored = append(stored, checkpoint{r.Get("key").String(), uint64(r.Get("count").Float()), r.Get("finished").Truthy(), r.Get("time").Float(), r.Get("blob")})
	}
	slices.SortFunc(stored, func(a, b checkpoint) int { return cmp.Compare(b.time, a.time) })
	return stored
}

func storedCheckpoints() (all []checkpoint, err error) {
	err = withStore(func(_ js.Value, stored []checkpoint) { all = stored })
	return all, err
}

func storeCheckpoint(c checkpoint) error {
	return withStore(func(store js.Value, stored []checkpoint) {
		if slices.ContainsFunc(stored, func(old checkpoint) bool { return old.key == c.key && old.count > c.count }) {
			return
		}
		others := slices.DeleteFunc(stored, func(old checkpoint) bool { return old.key == c.key })
		// The longest run is the dearest to lose, so short trials never push it out.
		if len(others) > 0 {
			longest := slices.MaxFunc(others, func(a, b checkpoint) int { return cmp.Compare(a.count, b.count) })
			others = slices.DeleteFunc(others, func(old checkpoint) bool { return old.key == longest.key })
		}
		for _, old := range others[min(len(others), keptCheckpoints-2):] {
			store.Call("delete", old.key)
		}
		store.Call("put", map[string]any{"key": c.key, "count": float64(c.count), "finished": c.finished, "time": float64(time.Now().UnixMilli()), "blob": c.blob})
	})
}
