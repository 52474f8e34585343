package dev.ridgeline.read.trace;

import dev.ridgeline.dialect.Tensors;
import dev.ridgeline.dialect.TorchNames;
import dev.ridgeline.model.ByteStrings;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.EventBatch;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Unknown;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import org.jspecify.annotations.Nullable;

/** The names, categories and ids of one chunk. Each distinct spelling is decoded and looked into once. */
final class Words {
    /** One spelling, and what is known of it in each role that it has had. */
    static final class Word {
        final int index;
        final String text;
        int stringId = Unknown.INDEX;
        final boolean sizedByFirstInput;
        final String layer;
        final @Nullable LinkKind link;
        private @Nullable DataType dataType;

        Word(int index, String text) {
            this.index = index;
            this.text = text;
            this.sizedByFirstInput = TorchNames.isSizedByFirstInput(text);
            this.layer = TorchNames.layerOf(text);
            this.link = TorchNames.linkOfFlow(text);
        }

        DataType dataType() {
            if (dataType == null) {
                dataType = Tensors.typeOf(text);
            }
            return dataType;
        }
    }

    /** Longer names are cut. The whole text is rarely meant as a name, and would be kept in memory. */
    static final int MAX_NAME_CHARS = 16 * 1024;

    private final ByteStrings spellings = new ByteStrings();
    private final ObjectArrayList<Word> words = new ObjectArrayList<>();
    private final EventBatch batch;
    private final Damage damage;

    Words(EventBatch batch, Damage damage) {
        this.batch = batch;
        this.damage = damage;
    }

    Word of(RawEvent event, int field) {
        int index = spellings.intern(event.bytes, event.start(field), event.end(field));
        return index < words.size() ? words.get(index) : add(event, field);
    }

    private Word add(RawEvent event, int field) {
        String text = event.text(field);
        if (text.length() > MAX_NAME_CHARS) {
            text = text.substring(0, MAX_NAME_CHARS) + "…";
            damage.count(Damage.Kind.LONG_NAME, event.start(field));
        }
        words.add(new Word(words.size(), text));
        return words.top();
    }

    int stringId(Word word) {
        if (word.stringId == Unknown.INDEX) {
            word.stringId = batch.strings().intern(word.text);
        }
        return word.stringId;
    }

    void clear() {
        spellings.clear();
        words.clear();
    }
}
