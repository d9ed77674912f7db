"""The breaks that packages' own changelogs list, by the names that each entry speaks of. They are
model-labelled, and leave out what shows only when the code runs, and what the manifest says."""

from . import Change, Verdict, is_within

# An entry is found if any of its names is.
LISTS = {
    "bytes-0.5.6": "BufMut.bytes_mut, Buf.take Buf.reader BufMut.writer, Bytes.slice, IntoBuf, "
    "str.Buf, Buf.bytes_vec",
    "bytes-1.0.0": "BufMut, BufMut.bytes_mut, Buf.bytes, Buf.to_bytes, BufExt, BufMutExt, "
    "BufMut.bytes_vectored_mut, Chain.new, Option.Buf",
    "indexmap-2.0.0": "IndexMap.get_index_mut, serde_seq",
    "base64-0.21.0": "encode_config, encode_config_buf, encode_config_slice, decode_config, "
    "decode_config_buf, decode_config_slice, Config, CharacterSet, DecoderReader, STANDARD, "
    "STANDARD_NO_PAD, URL_SAFE, URL_SAFE_NO_PAD",
    "rand-0.7.3": "prng XorShiftRng IsaacRng, JitterRng, Error, FromEntropy, Bernoulli.new, "
    "Distribution.sample_iter",
    "rand-0.8.5": "ThreadRng, Rng.gen_range, AsByteSliceMut, IndexVec.into_iter, Alphanumeric, "
    "alias_method alias_method.WeightedIndex",
    "mobx-3.0.0": "autorunUntil, extras.trackTransitions, fastArray, SimpleEventEmitter, "
    "ObservableMap.toJs, toJSlegacy, toJSON, reaction",
    "mobx-4.0.0": "observable.shallowArray IObservableFactories.shallowArray, "
    "observable.shallowMap IObservableFactories.shallowMap, "
    "observable.shallowObject IObservableFactories.shallowObject, extendShallowObservable, "
    "extendObservable, ObservableMap.values ObservableMap.keys ObservableMap.entries, "
    "IComputed.equals, useStrict, extras.isolateGlobalState, extras.shareGlobalState, expr, "
    "createTransformer, autorunAsync, autorun when reaction, extras, extras.spyReport, "
    "isStrictModeEnabled, isComputed isObservable, whyRun, Atom, isModifierDescriptor, "
    "extras.deepEqual, extras.setReactionScheduler, extras.reserveArrayBuffer, map, runInAction, "
    "default, asFlat, IObservableArray.move, IReactionDisposer.onError",
    "mobx-6.0.0": "decorate, toJS, ObservableMap.intercept IObservableArray.intercept, "
    "ObservableMap.toPOJO, ObservableMap.toJS, ObservableMap.toJSON, ObservableSet.toJS, "
    "isArrayLike, runInAction, computed IComputed, IObservableArray.findIndex, "
    "configure, IObservableArray.toJS, IObservableObject, reaction",
}

# What a compiler says of each public name.
Table = dict[str, str]


def verdict(release: str, old: Table, new: Table) -> Verdict:
    """Ours is true if the language's own compiler sees that difference under that name."""

    def covers(change: Change, entry: str) -> bool:
        gone = change["change"] in ("removed", "moved", "renamed")
        parts = change["name"].split(".")
        endings = [".".join(parts[i:]) for i in range(1, len(parts))]
        return any(is_within(name, endings) if gone else name in endings for name in entry.split())

    def confirms(change: Change) -> bool:
        before, after = old.get(change["name"]), new.get(change["name"])
        if change["change"] in ("removed", "moved", "renamed"):
            return before is not None and after is None
        if change["change"] == "added":
            return before is None and after is not None
        return None not in (before, after) and before != after

    entries = LISTS[release].split(", ") if release in LISTS else []
    return Verdict(set(entries), covers, confirms)
