package dev.ridgeline.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.analysis.collectives.CollectiveReader;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.trace.TraceExport;
import dev.ridgeline.io.Progress;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.CpuJob;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs without a device: the host's operators compute, and gloo communicates. */
class CpuJobsTest {
    private static final String NO_DEVICE = "'deviceProperties':[]";

    @TempDir
    Path folder;

    private final CpuJob job = new CpuJob();

    @Test
    void operatorsAreTheComputingAndGlooTheCommunication() throws IOException {
        job.ends = List.of(3, 11);
        Imported imported = new Imported(folder, job.writeTo(folder.resolve("job")));

        assertThat(imported.warningCodes()).isEmpty();
        assertThat(imported.steps()).hasSize(2 * CpuJob.STEPS).allSatisfy(step -> {
            assertThat(step.computingNs())
                    .isEqualTo(1000L * (CpuJob.FORWARD + CpuJob.GRADIENTS * (CpuJob.LAYER + 30) + CpuJob.OPTIMIZER));
            assertThat(step.communicationNs()).isEqualTo(15L * CpuJob.GRADIENTS * CpuJob.GRADIENT_BYTES);
            assertThat(step.stageNs()).isEqualTo(job.stepNs());
        });
        assertThat(imported.backward()).allSatisfy(pass -> {
            assertThat(pass.bucketBytes()).containsExactly(4_000_000L, 8_000_000L);
            assertThat(pass.tailNs()).isEqualTo(120_000_000);
            assertThat(pass.optimizerBusyNs()).isEqualTo(1000L * CpuJob.OPTIMIZER);
        });
        // The copy into its bucket is part of a gradient.
        assertThat(imported.ask(Ridgeline::gradients).rows().get(0).figures().sinceBackwardNs())
                .isEqualTo(1000L * (CpuJob.LAYER + 20));
        assertThat(KernelTotals.of(RunAnalysis.of(imported.run()), KernelTotals.Grouping.SHAPE, Set.of())
                        .rows())
                .filteredOn(total -> total.type().contains("mm") || total.type().contains("Mm"))
                .extracting(total -> total.label.text())
                .containsExactlyInAnyOrder("aten::mm 1", "aten::mm 2", "aten::mm 3");
    }

    @Test
    void aTransferThatClosesAfterItsBucketWasUsedIsClipped() throws IOException {
        job.closesLate = 3_000;

        assertThat(new Imported(folder, job.writeTo(folder.resolve("job"))).backward())
                .extracting(BackwardTimes::tailNs)
                .containsOnly(180_000_000L);
    }

    @Test
    void anExportComesBackWithItsFigures() throws IOException {
        job.ends = List.of(3, 11);
        Imported original = new Imported(folder, job.writeTo(folder.resolve("job")));
        Path file = folder.resolve("export.json");
        new TraceExport(original.run(), original.run().members(), null)
                .writeTo(file, TraceExport.Format.JSON, Progress.NONE);

        assertThat(new Imported(folder, file))
                .extracting(Imported::steps, Imported::backward)
                .containsExactly(original.steps(), original.backward());
    }

    @Test
    void glooShowsSuchAJobEvenWithoutAHeader() throws IOException {
        job.header = "'schemaVersion':1,'distributedInfo':{'rank':%d}";

        assertThat(new Imported(folder, job.writeTo(folder.resolve("job"))).steps())
                .hasSize(2 * CpuJob.STEPS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'deviceProperties':[{'id':0}],'distributedInfo':{'backend':'gloo','rank':%d,'world_size':%d}",
                "'deviceProperties':[],'distributedInfo':{'backend':'hccl','rank':%d,'world_size':%d}",
                "'deviceProperties':[],'distributedInfo':{'rank':%d,'pg_config':[{'backend_config':'cuda:nccl'}]}"
            })
    void aJobThatMayHaveADeviceKeepsItsWarning(String header) throws IOException {
        job.header = header;
        Imported imported = new Imported(folder, job.writeTo(folder.resolve("job")));

        assertThat(imported.steps()).isEmpty();
        assertThat(imported.warningCodes()).contains("no_device_tasks");
    }

    @ParameterizedTest
    @ValueSource(strings = {"aclnnMatmul", "nccl:all_reduce", "aten::cudnn_convolution"})
    void soDoesOneWhoseOperatorsShowADevice(String name) throws IOException {
        assertThat(imported(NO_DEVICE, new Trace().op(1, "aten::mm", 0, 10).op(1, name, 1, 5))
                        .warningCodes())
                .contains("no_device_tasks");
    }

    @Test
    void waitingInsideAnOperatorOrForAReceiveIsNoComputing() throws IOException {
        Trace trace = new Trace()
                .op(1, "AllReduceFunction", 0, 100)
                .op(1, "aten::clone", 0, 10)
                .op(1, "c10d::allreduce_", 10, 2)
                .op(1, "aten::mm", 200, 50)
                .op(1, "aten::empty", 210, 5)
                .op(1, "c10d::recv_", 250, 2);
        gloo(trace, "all_reduce", 2, 11, 89).op(2, "aten::copy_", 90, 5);
        gloo(trace, "recv", 1, 251, 49);

        assertThat(imported(NO_DEVICE, trace).steps())
                .singleElement()
                .extracting(StepTimes::computingNs, StepTimes::communicationNs, StepTimes::bubbleNs)
                .containsExactly(60_000L, 138_000L, 49_000L);
    }

    @Test
    void workersBelongToTheGroupsInTheOrderOfTheirThreads() throws IOException {
        Trace trace = new Trace().op(1, "aten::mm", 0, 5);
        for (int thread : new int[] {100, 99, 8, 7}) {
            gloo(trace.op(1, "c10d::allreduce_", 10 * thread, 1), "all_reduce", thread, 10 * thread, 5);
        }
        Imported imported = imported(
                "'distributedInfo':{'backend':'gloo','rank':0,'pg_config':[{'pg_name':'0','ranks':[0,1,2,3]},"
                        + "{'pg_name':'1','pg_desc':'tp','ranks':[0,1]},{'pg_name':'3','pg_desc':'dp','ranks':[0,2]}]}",
                trace);

        assertThat(new CollectiveReader()
                        .read(RankCaptures.allOf(imported.run()).get(0)))
                .extracting(call -> call.key().group().id())
                .containsExactly("1:tp", "1:tp", "3:dp", "3:dp");
        assertThat(imported.warningCodes()).contains("groups_assumed");
    }

    private static Trace gloo(Trace trace, String name, int thread, int start, int duration) {
        return trace.raw(
                "{'ph':'X','cat':'user_annotation','name':'gloo:%s','pid':1,'tid':%d,'ts':%d,'dur':%d}",
                name, thread, start, duration);
    }

    private Imported imported(String header, Trace trace) throws IOException {
        return new Imported(
                folder,
                Captures.write(
                        folder.resolve("trace.json"),
                        "{" + header.replace('\'', '"') + ",\"traceEvents\":" + trace.json() + "}"));
    }
}
