package fix

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"symexplainer/pkg/report"
)

// Apply checks the report's fixes, and writes those that pass, alone and together, to the user's
// files. It returns their findings. Bytes outside the edits stay as they are, and each file is
// replaced in one step.
func (c Checker) Apply(ctx context.Context) ([]*report.Finding, error) {
	c.CheckAll(ctx)
	passed := slices.DeleteFunc(c.fixable(), func(finding *report.Finding) bool { return !finding.Fix.Checked })
	if len(passed) == 0 {
		return nil, ctx.Err()
	}
	files, err := c.try(ctx, editsOfAll(passed), passed...)
	if err != nil {
		passed, files = c.compatible(ctx, passed)
	}
	if ctx.Err() != nil || files == nil {
		return nil, ctx.Err()
	}
	if err := c.save(files); err != nil {
		return nil, err
	}
	return passed, nil
}

func editsOfAll(findings []*report.Finding) (edits []report.Edit) {
	for _, finding := range findings {
		edits = join(edits, finding.Fix.Edits...)
	}
	return edits
}

// compatible takes, in order, each fix that still passes with those taken before it.
func (c Checker) compatible(ctx context.Context, findings []*report.Finding) (taken []*report.Finding, files *overlay) {
	for _, finding := range findings {
		more := append(slices.Clone(taken), finding)
		if patched, err := c.try(ctx, editsOfAll(more), more...); err == nil {
			taken, files = more, patched
		}
	}
	return taken, files
}

// save writes nothing unless every file is on the disk just as it was scanned.
func (c Checker) save(files *overlay) error {
	texts := map[string]string{}
	for original, patched := range files.patched {
		// Replacing a link would cut it from its file.
		path, err := filepath.EvalSymlinks(original.Path)
		if err != nil || !c.Input.Local {
			return fmt.Errorf("%s is not a file on the disk, so it cannot be fixed in place", original.Path)
		}
		now, err := os.ReadFile(path) //nolint:gosec // The user's own file.
		if err != nil {
			return err
		}
		if string(now) != original.Text {
			return fmt.Errorf("%s has changed since it was scanned; run the command again", original.Path)
		}
		texts[path] = patched.Text
	}
	for path, text := range texts {
		if err := atomic.WriteFile(path, strings.NewReader(text)); err != nil {
			return err
		}
	}
	return nil
}
