package dev.ridgeline.cluster;

import dev.ridgeline.ingest.CaptureTask;
import dev.ridgeline.ingest.Cluster;
import dev.ridgeline.model.UserException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.spark.FutureAction;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.AsyncRDDActions;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.FutureConverters;
import scala.reflect.ClassTag;

/** Runs each task as a Spark job of its own, so that one which Spark gives up takes no other with it. */
public final class SparkCluster implements Cluster {
    /** How the command line finds it. */
    public static final class Provider implements Cluster.Provider {
        @Override
        public Cluster connect(String master) {
            return new SparkCluster(master);
        }
    }

    private final JavaSparkContext spark;

    private SparkCluster(String master) {
        SparkConf settings = new SparkConf()
                .setIfMissing("spark.app.name", "ridgeline import")
                .setIfMissing("spark.ui.showConsoleProgress", "false");
        if (!master.isEmpty()) {
            settings.setMaster(master);
        }
        if (settings.get("spark.master", "").startsWith("local")) {
            // Nobody else need reach an import that stays on this machine.
            settings.setIfMissing("spark.ui.enabled", "false")
                    .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
                    .setIfMissing("spark.driver.host", "127.0.0.1");
        }
        try {
            spark = new JavaSparkContext(settings);
        } catch (Exception refused) {
            // Scala throws checked exceptions without declaring them.
            throw new UserException("spark.cannot_start", settings.get("spark.master", ""), refused);
        }
        if (!spark.isLocal()) {
            Stream.of(JavaSparkContext.jarOfClass(SparkCluster.class)).forEach(spark::addJar);
        }
    }

    @Override
    public synchronized CompletableFuture<String> submit(CaptureTask task) {
        if (spark.sc().isStopped()) {
            return CompletableFuture.failedFuture(new UserException("spark.stopped"));
        }
        spark.setJobDescription(task.title());
        FutureAction<Seq<String>> job = new AsyncRDDActions<>(
                        spark.parallelize(List.of(task), 1)
                                .map(SparkCluster::run)
                                .rdd(),
                        ClassTag.<String>apply(String.class))
                .collectAsync();
        return FutureConverters.asJava(job).toCompletableFuture().thenApply(Seq::head);
    }

    @Override
    public void close() {
        spark.stop();
    }

    private static String run(CaptureTask task) throws IOException {
        TaskContext context = TaskContext.get();
        return task.run(bytes -> {
            if (context.isInterrupted()) {
                throw new CancellationException();
            }
        });
    }
}
