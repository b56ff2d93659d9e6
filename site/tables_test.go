package site_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"simbias/core/experiment/experimenttest"
)

func tableFile(name string) string {
	path, _ := filepath.Abs("../core/experiment/bound/testdata/tables/" + name)
	return path
}

func roleButton(column, role string) string {
	return fmt.Sprintf(`document.querySelector('#sheet button[title="%s: %s"]')`, column, role)
}

// give clicks a column's role, and waits until the file has been read so.
func (b *tab) give(column, role string) {
	b.Helper()
	b.assert(roleButton(column, role) + ".checkVisibility()")
	b.eval(roleButton(column, role)+".click()", nil)
	b.assert(roleButton(column, role) + `.matches('[aria-pressed="true"]') && ["paused", "error"].includes(document.body.dataset.state)`)
}

func TestAClickChangesTheRoleOfAColumn(t *testing.T) {
	path := tableFile("1c-class-is-a-feature.csv")
	b := newTab(t)
	b.load("bound?m=20&view=table")
	b.reach("done")
	b.choose(path)
	b.reach("paused")
	b.shows("#notices", `its rivals are column "class"`)
	b.shows("#sheet", "8.64")
	b.shows("#sheet .chips", "× 12")

	b.give("price", "Label") // a refusal leaves the table there to mend it
	b.shows("#errors", "different values")
	b.give("class", "Label")
	b.shows("#sheet .chips", "silver")
	b.give("deck_no", "Left out")
	b.give("survived", "Label")
	b.give("class", "Feature")
	b.press("Looks right: run")
	b.reach("done")
	b.assert(`!document.querySelector("#sheet details").open && !document.querySelector(".alert.warning")`)
	got, want := b.result(), runCommand(t, "bound", "--data", "file", "--data-path", path, "--label", "survived", "--ignore", "deck_no", "--keep", "class")
	experimenttest.Agree(t, "reading", got["reading"], want["reading"])
	experimenttest.Agree(t, "points", got["points"], want["points"])
}

func TestWhatBoundAndAgreementSayIsTrue(t *testing.T) {
	b := newTab(t)
	b.load("bound?preset=boolean&target=parity&view=table")
	b.reach("done")
	b.shows("#stats", "True error, all inputs")
	b.shows("#stats", "0.105") // 0.840 of the 16 inputs that are left, over all 128
	b.assert(`!document.querySelector("main").innerText.includes("above the bound")`)

	b.follow("bound?m=20&test=20&data-path=mine.csv&view=table")
	b.shows(".alert.warning", "data-path has no effect")

	b.follow("bound?m=30&test=0&runs=1&width=32&rate=100&epochs=50&view=table")
	b.shows("main", "try rate=0.1")
	b.follow("agreement?n=3&width=4&draws=500&method=laplace&depth=0&view=table")
	b.shows("main", "try method=ep, or depth=2")

	b.follow("agreement?data=mnist&activation=tanh&sigma-b=0&depth=32&sigma-w=1e-6&view=table")
	b.shows("#errors", "too small to compute")
}

func TestCIFARMayBeTheUsersOwnFile(t *testing.T) {
	var batch []byte
	for i := range 30 * 3073 {
		batch = append(batch, []byte{byte(i / 3073 % 10), byte(i * i >> 7)}[min(1, i%3073)])
	}
	b := newTab(t)
	b.load("bound?m=20&view=table")
	b.reach("done")
	b.choose(writeFile(t, "images", batch))
	b.press("Looks right: run")
	b.reach("done")
	b.shows("main", "32×32")
}

func TestPinKeepsARunOfBoundOrLearnInThePlot(t *testing.T) {
	b := newTab(t)
	for _, link := range []string{"bound?m=20,40&test=20", "learn?target=half&shape=4,9,1&m=8&runs=3&figure=error"} {
		b.load(link + "&view=table")
		b.reach("done")
		b.press("Pin")
		b.shows("ul.pins", "This run")
		b.set("activation", "tanh")
		b.shows("#plots", "tanh: ")
		b.shows("#plots", "relu: ")
		b.reach("done")
		b.eval(`document.querySelector("ul.pins button").click()`, nil)
		b.assert(`!location.hash.includes("pins") && !document.querySelector("#plots").innerText.includes("relu")`)
	}
}

func TestTable1IsForecastAndCanBeLeft(t *testing.T) {
	b := newTab(t)
	b.load("bound?preset=table1&view=table")
	b.shows("#notices", "of memory")
	b.shows("main", "-1828.6")
	b.await(`document.querySelector("main").innerText.includes("P(U) for")`)
	b.follow("bound?m=20&test=20&view=table")
	b.reach("done")
}
