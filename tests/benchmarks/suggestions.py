"""Time a method on your own files, by processor time: fit, snapshot, one sentence, and one sentence with changes.

python -m tests.benchmarks.suggestions TEXT [the options of `wsd suggest`]
"""

import argparse
import io
import statistics
import time
from dataclasses import replace

from wsdcore.cli import suggest, training
from wsdcore.methods import create_method
from wsdcore.methods.tags import tags_in
from wsdcore.records import Change
from wsdcore.snapshot import load_model, save_model


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), 1000 * (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    suggest.add_arguments(parser)
    options = parser.parse_args()
    data = training.read_training_data(options)
    text = training.read_corpora(options, [options.text], data.inventory)
    data = replace(data, sentences=[*data.sentences, *text])
    vectors, file = training.prepare_vectors(options, data), io.BytesIO()
    model, took = timed(create_method(options.method, training.method_options(options), vectors).fit, data)
    print(f"fit: {took / 1000:.1f} s")
    save_model(model, file)
    model, took = timed(load_model, file, vectors)
    print(f"snapshot: {len(file.getbuffer()) / 1e6:.0f} MB, loaded in {took:.0f} ms")
    undone = [Change(tag.sentence, tag.position, (tag.sense,), ()) for tag in tags_in(data.sentences[:100])]
    for count in (0, 10, 300):
        times = [timed(model.suggest, [sentence], undone[:count])[1] for sentence in text[:100]]
        print(f"one sentence, {count} changes: median {statistics.median(times):.1f} ms")


if __name__ == "__main__":
    main()
