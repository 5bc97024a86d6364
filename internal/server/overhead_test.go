package server_test

import (
	"fmt"
	"testing"
	"time"

	"symexplainer/pkg/scan"
	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/project"
)

// BenchmarkPost sets a POST beside the same scan in this process, in turns. `make bench-service` runs it.
func BenchmarkPost(b *testing.B) {
	c := serve(b).admin
	scanner := must(scan.New(must(semantic.Shipped())))
	defer scanner.Close()
	var alone, above, again []time.Duration
	for i := range 200 {
		source, started := fmt.Sprintf("// %d\n%s", i, coin), time.Now()
		scanner.Scan(b.Context(), must(project.FromBytes("upload.sol", []byte(source))), scan.Options{})
		alone = append(alone, time.Since(started))
		above = append(above, c.timed(201, "POST", "/v1/scans", source)-alone[i])
		again = append(again, c.timed(201, "POST", "/v1/scans", source))
	}
	b.ReportMetric(percentile(alone, 0.5), "analysis-ms")
	b.ReportMetric(percentile(above, 0.5), "above-it-ms")
	b.ReportMetric(percentile(again, 0.5), "repeat-ms")
}
