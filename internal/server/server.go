// Package server puts the service together: the database, the analysis processes, the jobs and,
// unless it is only a worker, the API and the web view.
package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"symexplainer/internal/analysis"
	"symexplainer/internal/api"
	"symexplainer/internal/chain"
	"symexplainer/internal/jobs"
	"symexplainer/internal/postgres"
	"symexplainer/internal/store"
	"symexplainer/internal/web"
	"symexplainer/pkg/semantic"
)

// Database says where the data is: at URL, or else in a private Postgres in DataDir.
type Database struct {
	DataDir, URL string
}

// Config is all that a server or a worker needs.
type Config struct {
	Database
	// WorkerOnly leaves out the API and the web view. Such a process may have no Listen address.
	WorkerOnly bool
	Listen     string
	Version    string
	Packs      []*semantic.Pack
	Chains     *chain.Registry
	// Analyser returns the command of an analysis process.
	Analyser func() *exec.Cmd
	Analysis analysis.Limits
	// ModelTime is how long one scan or review may be with the model.
	ModelTime time.Duration
	Jobs      jobs.Config
	API       api.Limits
}

const (
	requestConnections = 10
	headerTimeout      = 10 * time.Second
	bodyTimeout        = 2 * time.Minute
)

// Open connects to the database. It uses a private Postgres that is running, or else runs it until
// release is called.
func (d Database) Open(ctx context.Context, mayCreate bool, log *zap.Logger) (db *store.Store, release func(), err error) {
	return d.open(ctx, requestConnections, func() (*postgres.Server, error) {
		if private, err := postgres.Attach(ctx, d.DataDir); err == nil {
			return private, nil
		}
		if !mayCreate && !postgres.Exists(d.DataDir) {
			return nil, fmt.Errorf("%s holds no database: pass --data-dir or --database-url", d.DataDir)
		}
		return postgres.Start(ctx, d.DataDir, log)
	})
}

func (d Database) open(ctx context.Context, connections int, reach func() (*postgres.Server, error)) (db *store.Store, release func(), err error) {
	url, closePrivate := d.URL, func() {}
	if url == "" {
		private, err := reach()
		if err != nil {
			return nil, nil, err
		}
		url, closePrivate = private.URL(), private.Close
	}
	if db, err = store.Open(ctx, url, connections); err != nil {
		closePrivate()
		return nil, nil, err
	}
	return db, func() { db.Close(); closePrivate() }, nil
}

// Run serves until ctx ends, and then lets the requests and jobs under way end.
func Run(ctx context.Context, config Config, log *zap.Logger) error {
	var listener net.Listener
	if config.Listen != "" {
		var err error
		if listener, err = net.Listen("tcp", config.Listen); err != nil {
			return err
		}
		defer listener.Close()
	}
	db, release, err := config.open(ctx, requestConnections+jobs.Connections(config.Jobs.Workers), func() (*postgres.Server, error) {
		if config.WorkerOnly {
			return postgres.Attach(ctx, config.DataDir)
		}
		return postgres.Start(ctx, config.DataDir, log)
	})
	if err != nil {
		return err
	}
	defer release()

	pool := analysis.NewPool(config.Jobs.Workers, config.Analyser, config.Analysis, log)
	defer pool.Close()
	modelPool := analysis.NewPool(jobs.ModelWorkers, config.Analyser,
		analysis.Limits{MemoryMiB: config.Analysis.MemoryMiB, Time: config.Analysis.Time + config.ModelTime}, log)
	defer modelPool.Close()
	if err := pool.Warm(); err != nil {
		return err
	}
	service := &api.API{Store: db, Packs: config.Packs, Limits: config.API, Version: config.Version, Metrics: metrics.NewSet(), Log: log}
	service.Queue, err = jobs.New(config.Jobs, jobs.Deps{Store: db, Chains: config.Chains, Pool: pool, ModelPool: modelPool, Metrics: service.Metrics, Log: log})
	if err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	router := service.Probes()
	if !config.WorkerOnly {
		if err := db.CreateFirstKey(ctx, func(secret string) error { return writeAdminKey(config.DataDir, secret, log) }); err != nil {
			return err
		}
		service.Watcher, router = db.Watch(ctx), service.Router()
		web.Mount(router)
	}
	group.Go(func() error { return service.Queue.Work(ctx) })
	if listener != nil {
		group.Go(func() error { return serve(ctx, listener, router, config.Jobs.Grace, log) })
		log.Info("listening", zap.String("url", "http://"+listener.Addr().String()))
	}
	log.Info("ready", zap.Int("jobs", config.Jobs.Workers), zap.String("data_dir", config.DataDir))
	return group.Wait()
}

func writeAdminKey(dataDir, secret string, log *zap.Logger) error {
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return err
	}
	// A new file has mode 0600 whatever an older admin.key had.
	file, err := os.CreateTemp(dataDir, "admin.key.*")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, secret)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	path := filepath.Join(dataDir, "admin.key")
	log.Info("writing the first admin key", zap.String("file", path))
	return os.Rename(file.Name(), path)
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler, grace time.Duration, log *zap.Logger) error {
	server := &http.Server{
		Handler: handler, ErrorLog: zap.NewStdLog(log), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: headerTimeout, ReadTimeout: bodyTimeout, WriteTimeout: api.MaxWait + 2*bodyTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	log.Info("stopping")
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		return server.Close()
	}
	return nil
}
