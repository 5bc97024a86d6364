package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"symexplainer/pkg/report"
	"symexplainer/pkg/report/render"
)

// terminalWidth returns the width of w, if it is a terminal that understands escape sequences.
func terminalWidth(w io.Writer) (width int, isTerminal bool) {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return width, err == nil
}

// renderOptions suits reports to where they go.
func renderOptions(w io.Writer) render.Options {
	const widestReadable = 120
	width, isTerminal := terminalWidth(w)
	workDir, _ := os.Getwd() // Without it, SARIF keeps absolute paths.
	return render.Options{
		Color:   isTerminal && os.Getenv("NO_COLOR") == "",
		Width:   min(width, widestReadable),
		Version: version(),
		BaseDir: workDir,
	}
}

// scanOutput sends reports to standard output, and errors and progress to standard error.
type scanOutput struct {
	// mutex keeps the progress bar out of the middle of a report.
	mutex        sync.Mutex
	reports      render.Writer
	stderr       io.Writer
	errorOptions render.Options

	showsBar    bool
	done, total int
	started     time.Time
}

func newScanOutput(cmd *cobra.Command, format render.Format, inputs int) (*scanOutput, error) {
	options := renderOptions(cmd.OutOrStdout())
	options.ErrorsApart = true
	reports, err := render.New(format, cmd.OutOrStdout(), options)
	if err != nil {
		return nil, err
	}
	o := &scanOutput{reports: reports, stderr: cmd.ErrOrStderr(), errorOptions: renderOptions(cmd.ErrOrStderr()), total: inputs, started: time.Now()}
	_, isTerminal := terminalWidth(o.stderr)
	o.showsBar = isTerminal && inputs > 1
	o.drawBar()
	return o, nil
}

// advance counts one input as scanned.
func (o *scanOutput) advance() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.done++
	o.drawBar()
}

func (o *scanOutput) write(r *report.Report) error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.eraseBar()
	defer o.drawBar()
	if err := render.Errors(o.stderr, r, o.errorOptions); err != nil {
		return err
	}
	return o.reports.Write(r)
}

// close ends the document, unless the scan failed: half a run must not look like a whole one.
func (o *scanOutput) close(failure error) error {
	o.eraseBar()
	if failure != nil {
		return failure
	}
	return o.reports.Close()
}

func (o *scanOutput) drawBar() {
	if o.showsBar {
		o.eraseBar()
		fmt.Fprint(o.stderr, progressBar(o.done, o.total, time.Since(o.started)))
	}
}

func (o *scanOutput) eraseBar() {
	if o.showsBar {
		fmt.Fprint(o.stderr, "\r\x1b[K")
	}
}

func progressBar(done, total int, elapsed time.Duration) string {
	const cells = 24
	filled := cells * done / total
	bar := fmt.Sprintf("%s%s %d/%d", strings.Repeat("█", filled), strings.Repeat("░", cells-filled), done, total)
	if done > 0 && elapsed > time.Second {
		left := elapsed / time.Duration(done) * time.Duration(total-done)
		bar += fmt.Sprintf(", about %s left", left.Round(time.Second))
	}
	return bar
}
