package cli

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"symexplainer/internal/server"
	"symexplainer/pkg/scan"
)

// serviceFlags are the flags that serve and worker share.
type serviceFlags struct {
	config    server.Config
	rules     ruleFlags
	timeout   time.Duration
	chains    chainFlags
	model     llmFlags
	nightlyAt string
}

func newServeCommand() *cobra.Command {
	f := &serviceFlags{}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the HTTP service, with its web view and workers",
		Long: `Run the HTTP service, with its web view and workers.

Without --database-url it runs a private Postgres in the data folder. The first start writes an
admin key to admin.key there.`,
		Example: `  symexplainer serve
  curl -H "Authorization: Bearer $(cat data/admin.key)" --data-binary @Token.sol localhost:8080/v1/scans`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.config.Listen, "listen", "127.0.0.1:8080", "listen on `ADDR`")
	flags.Int64Var(&f.config.API.BodyMiB, "max-body", 32, "refuse a request body above this many `MiB`")
	flags.IntVar(&f.config.API.Rate, "max-rate", 200, "let each organisation send `N` requests a second")
	flags.IntVar(&f.config.Jobs.MaxQueued, "max-queued", 2000, "let each organisation have `N` unfinished scans")
	f.add(cmd)
	return cmd
}

func addDatabaseFlags(flags *pflag.FlagSet, database *server.Database) {
	flags.StringVar(&database.DataDir, "data-dir", "data", "the `DIR` of the private Postgres and admin.key")
	flags.StringVar(&database.URL, "database-url", "", "use the Postgres at `URL` in place of a private one; also read from DATABASE_URL")
	alsoFromVariable(flags, "database-url", "DATABASE_URL")
}

func (f *serviceFlags) add(cmd *cobra.Command) {
	flags, jobs := cmd.Flags(), &f.config.Jobs
	addDatabaseFlags(flags, &f.config.Database)
	f.rules.add(cmd)
	f.chains.add(cmd)
	addTimeoutFlag(flags, &f.timeout)
	addServiceModelFlags(cmd, &f.model, &f.config.ModelTime)
	flags.Float64Var(&jobs.Model.RunUSD, "llm-run-cost", 0, "let each nightly run or backfill spend `DOLLARS` on the model; needs --llm-price")
	flags.IntVar(&jobs.Workers, "jobs", runtime.GOMAXPROCS(0), "run `N` analyses at a time; with 0 a server leaves all jobs to workers")
	flags.Int64Var(&f.config.Analysis.MemoryMiB, "max-memory", 2048, "fail a scan that takes more than this many `MiB`, solvers included")
	flags.DurationVar(&f.config.Analysis.Time, "max-time", 10*time.Minute, "fail a scan whose contracts together take longer than `TIME`")
	flags.DurationVar(&jobs.Lease, "lease", 30*time.Second, "take up a dead worker's jobs after `TIME`")
	flags.DurationVar(&jobs.Grace, "grace", 20*time.Second, "on SIGTERM, give requests and jobs `TIME` to end")
	flags.StringVar(&f.nightlyAt, "nightly-at", "02:00", "start the nightly runs at `HH:MM` in UTC")
	flags.DurationVar(&jobs.RetryUnverifiedFor, "retry-unverified", 30*24*time.Hour, "look for a new token's source for `TIME`")
	flags.StringVar(&jobs.WebhookURL, "webhook-url", "", "post each run's summary to `URL`")
	flags.StringVar(&jobs.WebhookSecret, "webhook-secret", "", "sign those posts with `SECRET`, best given as SYMEXPLAINER_WEBHOOK_SECRET")
}

func (f *serviceFlags) run(cmd *cobra.Command, _ []string) error {
	if err := f.check(); err != nil {
		return err
	}
	if err := f.complete(cmd.Flags()); err != nil {
		return err
	}
	return server.Run(cmd.Context(), f.config, newLogger(cmd.ErrOrStderr()))
}

func (f *serviceFlags) check() error {
	config := &f.config
	webhook, err := url.Parse(config.Jobs.WebhookURL)
	switch {
	case config.Jobs.Workers < 0, config.WorkerOnly && config.Jobs.Workers == 0:
		return errors.New("--jobs must be at least 1, or 0 for a server that has workers elsewhere")
	case f.timeout <= 0 || config.Analysis.Time <= 0 || config.Analysis.MemoryMiB <= 0 || config.Jobs.Grace <= 0:
		return errors.New("--timeout, --max-time, --max-memory and --grace must be above 0")
	case config.ModelTime <= 0 || !(config.Jobs.Model.RunUSD >= 0):
		return errors.New("--llm-max-time must be above 0, and --llm-run-cost at least 0")
	case config.Jobs.Model.RunUSD > 0 && (f.model.config.Model == "" || len(f.model.price) == 0):
		return errors.New("--llm-run-cost needs --llm-model and --llm-price")
	case config.Jobs.Lease < time.Second:
		return errors.New("--lease must be at least 1s")
	case !config.WorkerOnly && (config.Listen == "" || config.API.BodyMiB <= 0 || config.API.Rate <= 0 || config.Jobs.MaxQueued <= 0):
		return errors.New("--listen needs an address, and --max-body, --max-rate and --max-queued must be above 0")
	case config.Jobs.WebhookURL == "":
	case err != nil || webhook.Host == "" || webhook.Scheme != "http" && webhook.Scheme != "https":
		return errors.New("--webhook-url must be an http or https URL")
	case config.Jobs.WebhookSecret == "":
		return errors.New("--webhook-url needs --webhook-secret")
	}
	return nil
}

// complete works out the rest of the configuration from the flags.
func (f *serviceFlags) complete(given *pflag.FlagSet) (err error) {
	config := &f.config
	at, err := time.Parse("15:04", f.nightlyAt)
	if err != nil {
		return errors.New("--nightly-at takes a time such as 02:00")
	}
	config.Jobs.NightlyAt = time.Duration(at.Hour())*time.Hour + time.Duration(at.Minute())*time.Minute
	if err := f.chains.load(); err != nil {
		return err
	}
	config.Chains = f.chains.registry
	if config.Packs, err = f.rules.load(); err != nil {
		return err
	}
	scanner, err := scan.New(config.Packs)
	if err != nil {
		return err
	}
	defer scanner.Close()
	config.Version, config.Jobs.Provenance = version(), scanner.Provenance()
	config.Jobs.Settings = fmt.Sprint(f.timeout, config.Analysis)

	if _, err := f.model.client(); err != nil {
		return err
	}
	model := &config.Jobs.Model
	model.Name, model.JobUSD = f.model.config.Model, f.model.config.MaxCostUSD
	model.Settings = fmt.Sprintln(f.model.config.BaseURL, f.model.extra, f.model.strategy, f.model.votes)

	arguments := analyserArguments(given)
	program, err := os.Executable()
	config.Analyser = func() *exec.Cmd { return exec.Command(program, arguments...) }
	return err
}

// newLogger writes lines for people on a terminal, and JSON elsewhere.
func newLogger(w io.Writer) *zap.Logger {
	settings := zap.NewProductionEncoderConfig()
	settings.EncodeTime = zapcore.ISO8601TimeEncoder
	encoder := zapcore.NewJSONEncoder(settings)
	if _, isTerminal := terminalWidth(w); isTerminal {
		encoder = zapcore.NewConsoleEncoder(settings)
	}
	return zap.New(zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(w)), zap.InfoLevel))
}
