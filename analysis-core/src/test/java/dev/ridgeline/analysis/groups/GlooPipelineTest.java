package dev.ridgeline.analysis.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A synthetic pipeline on CPUs. A send only fills a buffer, so it ends long before its receive. */
class GlooPipelineTest {
    private static final int MICRO_BATCHES = 3;
    private static final int PASS = 30_000;
    private static final int LINK = 10_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"2, false", "2, true", "4, true"})
    void everySendMeetsItsReceive(int ranks, boolean statesPeers) throws IOException {
        Path job = Files.createDirectories(folder.resolve("job"));
        for (int rank = 0; rank < ranks; rank++) {
            Trace trace = new Trace();
            event(trace, "user_annotation", "ProfilerStep#1", 0, (ranks + MICRO_BATCHES) * (PASS + LINK), "");
            for (int batch = 0; batch < MICRO_BATCHES; batch++) {
                int start = 1_000 + (rank + batch) * (PASS + LINK);
                if (rank > 0) {
                    int posted = batch == 0 ? 100 : start - LINK + 300;
                    event(trace, "cpu_op", "c10d::recv_", posted, 20, statesPeers ? String.valueOf(rank - 1) : "");
                    event(trace, "user_annotation", "gloo:recv", posted + 10, start - posted - 20, "");
                }
                event(trace, "cpu_op", "aten::mm", start, PASS, "");
                if (rank + 1 < ranks) {
                    event(
                            trace,
                            "cpu_op",
                            "c10d::send",
                            start + PASS + 10,
                            20,
                            statesPeers ? String.valueOf(rank + 1) : "");
                    event(trace, "user_annotation", "gloo:send", start + PASS + 20, batch == 0 ? 200 : 290, "");
                }
            }
            Files.writeString(
                    job.resolve("rank" + rank + ".json"),
                    "{\"deviceProperties\":[],\"distributedInfo\":{\"backend\":\"gloo\",\"rank\":%d,\"world_size\":%d},\"traceEvents\":%s}"
                            .formatted(rank, ranks, trace.json()));
        }

        JobCollectives collectives = new JobCollectives(RunAnalysis.of(new Imported(folder, job).run()));
        assertThat(collectives.paired.sendsOfGroup().values().stream().flatMap(List::stream))
                .hasSize((ranks - 1) * MICRO_BATCHES)
                .allMatch(match -> match.ranks == 2 && match.highestRank == match.lowestRank + 1);
        assertThat(collectives.callsOf(ranks - 1))
                .allSatisfy(receive -> assertThat(receive.transferNs()).isCloseTo(1_000L * LINK, withinPercentage(5)));
    }

    private static void event(Trace trace, String category, String name, int start, int duration, String peer) {
        trace.raw(
                "{'ph':'X','cat':'%s','name':'%s','pid':1,'tid':100,'ts':%d,'dur':%d,"
                        + "'args':{'Concrete Inputs':['','','%s','0'],'Input Dims':[[64]],'Input type':['float']}}",
                category, name, 1_000_000 + start, duration, peer);
    }
}
