package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.bytes;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.ratio;
import static dev.ridgeline.export.table.TableColumn.share;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;
import static dev.ridgeline.export.table.TableColumn.word;

import dev.ridgeline.analysis.kernels.ChipPeak;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.kernels.ModuleTimes;
import dev.ridgeline.export.table.JsonAndCsvWriter;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.Pipe;
import dev.ridgeline.result.Report;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The tables of kernels and modules. Keys are a contract with scripts: add to them, never rename. */
public final class KernelTables {

    private static final String INDENT = "· ";

    private KernelTables() {}

    public static ResultTable<KernelTotal> totals(KernelTotals.Measured measured) {
        List<TableColumn<KernelTotal>> columns = new ArrayList<>(List.of(
                text("run", "run", total -> total.run),
                text("type", "type", total -> total.label.type()),
                text("name", "name", total -> total.label.name()),
                text("shapes", "shapes", total -> total.label.shapes()),
                number("count", "count", total -> total.durationsNs.getCount()),
                time("total_ns", "total", total -> total.durationsNs.getSum()),
                share("share", "share", KernelTotal::share),
                time("mean_ns", "mean", total -> Math.round(total.durationsNs.getAverage())),
                time("min_ns", null, total -> total.durationsNs.getMin()),
                time("max_ns", "maximum", total -> total.durationsNs.getMax()),
                time("device_ns", null, total -> total.durationsNs.getSum()),
                TableColumn.of("flops", null, TableColumn.Kind.FLOPS, total -> total.work.flops()),
                bytes("bytes", null, total -> total.work.bytes()),
                ratio("tflops", "tflops", total -> total.work.tflops()),
                ratio("gb_s", "gb_s", total -> total.work.gigabytesPerSecond()),
                share("peak_share", "peak_share", total -> total.work.peakShare()),
                word("bound", "bound", total -> total.work.ratios.bound()),
                time("lost_ns", "lost", total -> total.work.lostNs())));
        for (Pipe.Bound unit : EnumSet.range(Pipe.Bound.CUBE, Pipe.Bound.MEMORY)) {
            columns.add(share(
                    JsonAndCsvWriter.wordOf(unit) + "_ratio",
                    null,
                    total -> total.work.ratios.isEmpty() ? null : total.work.ratios.of(unit)));
        }
        return withPeaks(ResultTable.of(columns, measured.report()), measured.peaks());
    }

    public static ResultTable<ModuleTimes> modules(Report<ModuleTimes> report) {
        return ResultTable.of(
                List.<TableColumn<ModuleTimes>>of(
                        text("run", "run", module -> module.run),
                        text("name", null, module -> module.name),
                        text(
                                "tree",
                                "module",
                                module -> module.name == null
                                        ? Message.of("kernels.outside_modules")
                                        : INDENT.repeat(module.path().size() - 1) + module.name),
                        text("parent", null, module -> module.parent == null ? null : module.parent.name),
                        time("forward_ns", "forward_kernels", ModuleTimes::forwardNs),
                        time("backward_ns", "backward_kernels", ModuleTimes::backwardNs),
                        time("device_ns", "total", ModuleTimes::totalNs),
                        time("own_ns", "own", ModuleTimes::ownNs),
                        number("count", "kernels", ModuleTimes::count)),
                report);
    }

    /** Says where the peaks come from. */
    static <T> ResultTable<T> withPeaks(ResultTable<T> table, List<ChipPeak> peaks) {
        return table.with(
                        "peaks",
                        peaks.stream()
                                .map(peak -> new TreeMap<>(Map.of("tflops", peak.tflops(), "origin", peak.origin())))
                                .toList())
                .closedBy(peaks.stream().map(ChipPeak::text).toList());
    }
}
