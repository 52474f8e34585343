package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.batch.ByteStringInterner;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.dialect.CpuJobNames;
import dev.ridgeline.dialect.MemoryNames;
import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.dialect.TorchNames;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.LinkKind;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import org.jspecify.annotations.Nullable;

/** The names, categories and ids of a file. Each distinct spelling is decoded and looked into once, not once in every chunk. */
final class NameInterner {
    /** One spelling, and what is known of it in each role that it has had. */
    static final class InternedName {
        final int index;
        final String text;
        final boolean sizedByFirstInput;
        final int payloadInput;
        final boolean isTaskCategory;
        final boolean isMemoryEvent;
        final String layer;
        final @Nullable LinkKind link;
        private final byte[] utf8;
        private @Nullable DataType dataType;

        /** Its id among the batch's strings, which is good only in the chunk of that number. */
        private int stringId;

        private int chunk = -1;

        InternedName(int index, String text) {
            this.index = index;
            this.text = text;
            this.utf8 = text.getBytes(UTF_8);
            this.sizedByFirstInput = TorchNames.isSizedByFirstInput(text);
            this.payloadInput = CpuJobNames.payloadInputOf(text);
            this.isTaskCategory = TorchNames.isTaskCategory(text);
            this.isMemoryEvent = text.equals(MemoryNames.EVENT);
            this.layer = TorchNames.layerOf(text);
            this.link = TorchNames.linkOfFlow(text);
        }

        DataType dataType() {
            if (dataType == null) {
                dataType = TensorTypesAndShapes.typeOf(text);
            }
            return dataType;
        }
    }

    /** Longer names are cut. The whole text is rarely meant as a name, and would be kept in memory. */
    static final int MAX_NAME_CHARS = 16 * 1024;

    /** Where every name is new, there is nothing to gain from keeping more. */
    private static final int KEPT_BYTES = 256 * 1024;

    private final ByteStringInterner spellings = new ByteStringInterner();
    private final ObjectArrayList<InternedName> words = new ObjectArrayList<>();
    private final EventBatch batch;
    private final TraceFaultCounts faults;
    private int chunk;
    private boolean hasCutName;

    NameInterner(EventBatch batch, TraceFaultCounts faults) {
        this.batch = batch;
        this.faults = faults;
    }

    InternedName of(RawEvent event, int field) {
        int index = spellings.intern(event.bytes, event.start(field), event.end(field));
        return index < words.size() ? words.get(index) : add(event, field);
    }

    int stringId(InternedName word) {
        if (word.chunk != chunk) {
            word.chunk = chunk;
            word.stringId = batch.strings.intern(word.utf8, 0, word.utf8.length);
        }
        return word.stringId;
    }

    /** Starts the next chunk. A name that was cut is forgotten, so that it is counted whichever thread meets it next. */
    void clear() {
        chunk++;
        if (spellings.byteCount() > KEPT_BYTES || hasCutName) {
            spellings.clear();
            words.clear();
            hasCutName = false;
        }
    }

    private InternedName add(RawEvent event, int field) {
        String text = event.text(field);
        if (text.length() > MAX_NAME_CHARS) {
            text = text.substring(0, MAX_NAME_CHARS) + "…";
            faults.count(TraceFaultCounts.Kind.LONG_NAME, event.start(field));
            hasCutName = true;
        }
        words.add(new InternedName(words.size(), text));
        return words.top();
    }
}
