"""Invented issues, each with what PyTorch's rules ask for. Every example of the rules is here
twice or more, in different words."""

# A case is a row of a table, on one line.
# ruff: noqa: E501

from dataclasses import dataclass, field

NOTICE = "[Link removed - external file downloads are not permitted for security reasons]"
REPRO = "request_self_contained_reproduction"


def code(text):
    return f"\n```python\nimport torch\n{text}\n```\n"


def trace(error, *files):
    frames = "".join(f'  File "/venv/lib/{name}", line 7, in run\n    go()\n' for name in files)
    return f"\n```\nTraceback (most recent call last):\n{frames}{error}\n```\n"


def dump(version="2.8.0+cu128"):
    """Names CUDA, Windows, ROCm and half a dozen libraries, none of which is at fault."""
    return f"""
### Versions

Collecting environment information...
PyTorch version: {version}
Is debug build: False
CUDA used to build PyTorch: 12.8
ROCM used to build PyTorch: N/A

OS: Microsoft Windows 11 Pro
CMake version: 3.30.1
GPU models and configuration: GPU 0: NVIDIA H100
cuDNN version: 9.1.0
Is XNNPACK available: True

Versions of relevant libraries:
[pip3] numpy==2.1.0
[pip3] nvidia-nccl-cu12==2.10.3
[pip3] onnx==1.17.0
[pip3] tensorboard==2.10.0
[pip3] torch=={version}
[pip3] torchvision==0.23.0
[pip3] executorch==1.0.0
[conda] mkl 2023.1.0
"""


def report(text, version="2.8.0+cu128"):
    return f"### 🐛 Describe the bug\n\n{text}\n{dump(version)}"


@dataclass
class Case:
    title: str
    body: str
    adds: str = ""  # labels, with commas between
    never: str = ""  # patterns
    exactly: bool = False  # `adds`, the mark and nothing else
    labels: list = field(default_factory=list)
    type: str | None = None
    comment: str | None = None
    close: bool = False
    transfer: str | None = None
    removes: tuple = ()  # text that the edit takes out


SVD = code("torch.linalg.svd(torch.ones(3, 0))")
SVD_FAILS = "torch.linalg.svd raises on a valid matrix"
RAISES = "It raises a RuntimeError."


def question(title, body):
    return Case(title, body, exactly=True, type="question", comment="redirect_to_forum", close=True)


def unclear(title, body):
    return Case(title, body, exactly=True, type="unclear", comment="request_more_info")


def download(sentence, link):
    body = report(f"The forward pass raises an error. {sentence.format(link)}{code('model(x)')}")
    return Case("Conv2d fails on my input", body, exactly=True, comment=REPRO, removes=(link,))


def harmless(sentence):
    return Case(SVD_FAILS, report(f"{RAISES} {sentence}{SVD}"), "module: linear algebra, triaged")


def unrunnable(title, text):
    return Case(title, report(text), exactly=True, comment=REPRO)


def queue(name, title, text, script="run()"):
    return Case(title, report(text + code(script)), f"oncall: {name}", exactly=True)


def moved(repo, title, text, script):
    return Case(title, report(text + code(script)), exactly=True, transfer=f"pytorch/{repo}")


def bug(title, text, adds, never="", script="run()", **rest):
    return Case(title, report(text + code(script)), adds, never, **rest)


def compiled(title, text, adds, never=""):
    return bug(title, text, f"oncall: pt2, {adds}", never, "torch.compile(fn)(x)")


def numerical(title, text, adds="", script="run()"):
    adds = f"module: edge cases, triage review, {adds}"
    return bug(title, text, adds, "", script, comment="numerical_accuracy")


def urgent(title, text, adds=""):
    return bug(title, text, f"triage review, {adds}", "triaged")


def request(title, text, adds, never=""):
    return Case(title, text, adds, never, type="feature")


def release(flagged, text, version=None, **rest):
    body = f"{RAISES} {text}{SVD}{dump(version) if version else ''}"
    return Case(SVD_FAILS, body, *(("release triage",) if flagged else ("", "release*")), **rest)


# fmt: off


def denied(words):
    return Case(SVD_FAILS, report(f"{RAISES} {words}{SVD}"), "module: linear algebra, triaged", exactly=True)


def asserted(words, label):
    return Case(SVD_FAILS, report(f"{RAISES} {words}{SVD}"), label)


def disabled(test, suite, path, adds, never):
    body = f"Platforms: linux\n\nThis test was disabled because it is failing in CI.\n\nTest file path: `{path}`"
    return Case(f"DISABLED {test} (__main__.{suite})", body, adds, never)


def backend(call, adds, never, words=""):
    script = code(f"def f(x):\n    return x.sum()\nprint({call}(torch.ones(2)))")
    return Case("torch.compile gives wrong results for sum", report(f"The output is wrong. {words}{script}"), f"oncall: pt2, {adds}", never)


CASES = {
    "0 routed": [
        Case("Segfault in all_reduce", report("It crashes." + SVD, "2.10.0"), exactly=True, labels=["oncall: distributed"]),
        Case("How do I freeze a layer?", "How can I do it?", exactly=True, labels=["OnCall: PT2", "high priority"]),
    ],
    "1 question": [
        question("How do I freeze the first layers of a model?", "I am new to PyTorch and want to fine-tune only the head. How should I set it up?"),
        question("What's the best way to save a model for inference?", "Should I use state_dict or pickle the module? Thanks."),
        question("Difference between view and reshape?", report("Could someone explain when I should use each one?")),
        question("How to use a DataLoader with two datasets", "I have images and captions. How can I batch them together?" + code("DataLoader(images)")),
        question("Question about learning rate warmup", "Hi all, I'm a beginner. Which scheduler should I pick for a transformer?"),
        question("Which loss should I use for multi-label classification?", "Each picture has several tags. Any advice?"),
        question("Getting the output of an intermediate layer", "How can I get the activations of layer3 in my ResNet? I'm new to PyTorch."),
        question("Can someone explain what torch.no_grad does?", "I see it in tutorials. When do I need it?"),
        question("Question about dropout in eval mode", "Is it switched off by model.eval()? I want to confirm my understanding."),
    ],
    "1 unclear": [
        unclear("help", ""),
        unclear("It doesn't work", "I ran it and it does not work."),
        unclear("Training behaves strangely", "My loss looks odd. Not sure if this is a bug or if I am doing something wrong."),
        unclear("Is this expected?", "The numbers I see look a bit odd after a few epochs."),
        unclear("tensor thing", "something about shapes"),
    ],
    "1 not a question": [
        compiled("Large difference between eager and compiled sums", "", ""),
        bug("What is the right way to call torch.fft.rfft?", "I used it as documented.", "triage review"),
        Case("Best way to pad: a guide for the docs", "It would be great to have one.", "module: docs"),
        bug("Why does torch.sort return wrong indices?", "How can this be? The result is incorrect.", "module: sorting and selection"),
        bug("How to avoid a segfault in torch.fft.rfft?", "How do I stop it from crashing?", "module: crash, module: fft"),
        request("Is there any plan to support sparse softmax?", "It would be great to have it.", "module: sparse"),
        request("Could you add a Lion optimizer?", "How about having it in torch.optim? I would love to see it.", "module: optimizer"),
    ],
    "1.5 downloads": [
        *(download("The input is at {} and is small.", f"https://files.example.org/a/case.{ending}") for ending in ("zip", "pt", "pth", "pkl", "safetensors", "onnx", "bin")),
        download("Here you go: {}", "[repro.zip](https://github.com/user-attachments/files/123/repro.zip)"),
        download("Weights: {}.", "https://drive.google.com/file/d/1AbC/view?usp=sharing"),
        download("See {} for it.", "https://www.dropbox.com/s/abc/thing?dl=0"),
        download("I put it on OneDrive ({}).", "https://1drv.ms/u/s!Abc"),
        download("Get it from {}", "mega.nz/file/Abc#key"),
        download("Sent through {}", "<https://we.tl/t-Abc>"),
        download("Load {} first.", "https://huggingface.co/someone/tiny/resolve/main/model.safetensors"),
        download("Load {} first.", "https://huggingface.co/someone/tiny/blob/main/pytorch_model.bin"),
        download("Download the checkpoint from {} and load it.", "https://huggingface.co/someone/tiny"),
        download("To reproduce, use this model: {}", "https://huggingface.co/someone/tiny"),
    ],
    "1.5 not a download": [
        harmless("I save it with torch.save(x, 'out/model.pt') and zip it as case.zip."),
        harmless("See https://pytorch.org/docs/stable/onnx.html and https://github.com/pytorch/pytorch/issues/1."),
        harmless("I use https://download.pytorch.org/libtorch/cpu/libtorch-2.8.0.zip."),
        harmless("First seen with https://huggingface.co/someone/tiny, as https://huggingface.co/docs/hub says."),
        harmless("[tlparse_out.zip](https://github.com/user-attachments/files/9/tlparse_out.zip)"),
        harmless("A screenshot: https://drive.google.com/file/d/1AbC/view"),
        harmless("It uses https://pytorch.example/docs/generated/torch.onnx.export.html too."),
    ],
    "1.55 no reproduction": [
        unrunnable("Training fails on RTX 5090", "It stops with an error on this card and works on a 4090."),
        unrunnable("Bad outputs from attention", "This happens only on our H100 machines."),
        unrunnable("Loss is NaN with our checkpoint", "It fails with a proprietary model that I cannot share."),
        unrunnable("Error while evaluating", "It fails on an internal dataset. Sorry, I'm not able to provide the code."),
        unrunnable("Everything broke after upgrading", "After upgrading from 2.7 to 2.8 our training no longer converges."),
        unrunnable("Model is broken on the new release", "Since we updated PyTorch the predictions are poor."),
        unrunnable("Job hangs", "It hangs after several hours on our Slurm cluster of 64 nodes."),
        bug("torch.mm fails on H100", "It fails only on H100.", "module: linear algebra", script="torch.mm(a, b)"),
        unrunnable("NaN loss in fine-tuning", "With DeepSpeed on 32 GPUs it gives NaN after 3000 steps."),
    ],
    "1.6 numerical": [
        numerical("torch.norm returns inf for large input", "The result is inf.", "", "torch.full((2,), torch.finfo(torch.float32).max).norm()"),
        numerical("softmax gives NaN", "With extremely large values the output is NaN."),
        numerical("Different results on CPU and GPU for sum", "They differ slightly, by 1e-6."),
        numerical("cumsum: CUDA vs CPU mismatch", "The two disagree in the last digits."),
        numerical("fp16 and fp32 results differ for matmul", "I expected the same numbers."),
        numerical("CPU and CUDA overflow in an inconsistent way", "One returns inf, the other a number."),
        numerical("logsumexp overflows", "Found by our fuzzer, with values near the float32 max.", "topic: fuzzer"),
        bug("Crash in torch.bincount", "We found this by fuzzing. It segfaults.", "topic: fuzzer, module: edge cases, module: crash"),
    ],
    "1.6 cause, not keyword": [
        Case("undefined symbol: ncclAlltoAll on import torch", report("A fresh pip install." + trace("ImportError: libtorch_cuda.so: undefined symbol: ncclAlltoAll", "torch/__init__.py")), "module: binaries", "oncall*, module: nccl"),
        Case("Cannot import torch because of NCCL", report("I installed the wheel and importing fails." + trace("ImportError: libnccl.so.2: cannot open shared object file", "torch/__init__.py", "torch/distributed/__init__.py")), "module: binaries", "oncall*, module: nccl"),
        bug("isclose broadcasts wrongly with equal_nan=True", "The shapes do not broadcast.", "module: python frontend", "module: NaNs*", "torch.isclose(a, b, equal_nan=True)"),
        bug("torch.nan_to_num fails to broadcast its nan argument", "Passing a tensor raises.", "module: python frontend", "module: NaNs*", "torch.nan_to_num(x, nan=y)"),
        bug("torch.clamp does not propagate NaN", "A NaN input gives 0.", "module: NaNs and Infs"),
        bug("DataLoader worker raises on exit", "It fails." + trace("RuntimeError: worker exited", "torch/autograd/__init__.py", "torch/autograd/graph.py"), "module: dataloader", "module: autograd"),
        bug("torch.load fails on old files", "The stack trace mentions autograd, but loading is what breaks.", "module: serialization", "module: autograd"),
        bug("test_addmm fails with a tolerance error", "The test compares with rtol=1e-7, which is too tight.", "module: tests", "module: numerical*, module: edge*"),
        bug("Unit test failure: Tensor-likes are not close", "The test exceeds its atol on one machine, with a small numerical difference.", "module: tests", "module: numerical*, module: edge*"),
        bug("Sparse addition raises", "This is not related to autograd, and I am not using DDP. There is no segfault.", "module: sparse, triaged", "oncall*, module: autograd, module: crash"),
        bug("nn.Linear fails in my linear regression", "It raises.", "module: nn", "module: regression, module: linear*"),
        bug("Sliding windows in unfold are misplaced", "It raises.", "", "module: windows"),
    ],
    "2 transfer": [
        moved("vision", "torchvision.transforms.Resize ignores antialias", "Resize from torchvision gives a jagged picture.", "torchvision.transforms.Resize(8)(x)"),
        moved("vision", "RandomCrop in torchvision fails on small images", "It raises.", "from torchvision import transforms\ntransforms.RandomCrop(9)(x)"),
        moved("audio", "torchaudio.load fails on 24-bit FLAC", "torchaudio raises.", "torchaudio.load(p)"),
        moved("text", "torchtext vocab drops tokens", "The torchtext vocabulary is wrong.", "build(x)"),
        moved("rl", "TorchRL collector hangs on reset", "It is in torchrl.collectors.", "collect()"),
        moved("executorch", "ExecuTorch runtime fails to load a .pte on Android", "The ExecuTorch runner aborts.", "load()"),
        bug("Conv2d fails with a torchvision ResNet", "I use torchvision for the model.", "module: convolution", script="torchvision.models.resnet18()(x)"),
        bug("BatchNorm raises in eval mode", "The model is from torchvision.", "module: norms and normalization, triaged", script="import torchvision"),
        bug("torchvision nms operator does not exist", "It raises since I reinstalled torchvision.", "module: binaries"),
        queue("export", "ExecuTorch: torch.export fails on my model", "I want to lower it to ExecuTorch."),
        bug("torchvision oddity", "Something fails.", "triage review", "triaged"),
        moved("vision", "ColorJitter returns the wrong hue", "The picture turns green.", "import torchvision.transforms as T\nT.ColorJitter(hue=0.1)(x)"),
        bug("Conv2d raises on CIFAR10", "I load the data with torchvision.datasets.", "module: convolution", script="import torchvision"),
    ],
    "2.5 compiler": [
        compiled("Graph break on dataclass", "torch.compile hits a graph break.", "module: dynamo, triaged"),
        compiled("Compiling fails on an unsupported bytecode", "It fails while tracing with torch.compile.", "module: dynamo"),
        compiled("torch.compile fails on nonzero", "It cannot guard on a data-dependent SymInt.", "module: dynamic shapes"),
        compiled("torch.compile raises on the second batch", "With dynamic=False it is fine.", "module: dynamic shapes"),
        compiled("torch.compile raises on a view", 'It fails with backend="aot_eager" but works with backend="eager".', "module: pt2-dispatcher", "module: inductor"),
        compiled("Mutation is lost under torch.compile", "The eager backend is fine; aot_eager fails.", "module: pt2-dispatcher", "module: inductor"),
        compiled("torch.compile raises", "The inductor backend fails, and aot_eager works." + trace("KeyError: 3", "torch/_functorch/aot_autograd.py"), "module: inductor", "module: pt2-dispatcher, module: aotdispatch"),
        compiled("C++ compile error on CPU with torch.compile", "Only with inductor.", "module: inductor", "oncall: cpu*, module: build"),
        compiled("torch.compile of vmap fails", "It raises.", "module: functorch, dynamo-functorch"),
        compiled("Compiled torch.func.grad raises", "With torch.compile only.", "module: functorch, dynamo-functorch"),
        compiled("torch.compile takes 40 minutes to compile", "It is a small model.", "module: compile-time", "module: performance"),
        compiled("Very long compilation time", "torch.compile needs ages on this loop.", "module: compile-time"),
        compiled("Helion kernel fails to fuse", "It raises.", "module: helion"),
        compiled("torch.compile fails", "It raises.", "module: compile ux, triaged"),
        compiled("Wrong gradient under torch.compile", "Eager backward is correct.", "triage review", "module: autograd"),
        compiled("torch.compile mishandles dist.all_reduce", "It raises.", "oncall: distributed"),
        compiled("Dynamo fails to trace an FSDP module", "It raises.", "oncall: distributed, module: dynamo"),
        compiled("ResNet is 25% slower with torch.compile on nightly", "Inductor picks a slow kernel.", "module: performance, triage review", "triaged"),
        compiled("ResNet is 3% slower with torch.compile", "Inductor picks a slow kernel.", "module: performance, triaged"),
        compiled("torch.compile ignores detach_()", "Eager is right.", "module: dynamo", "module: compile ux"),
        compiled("torch.compile of bitwise_or gives a compilation error", "Eager is fine.", "triaged", "module: build"),
        compiled("Numerical differences in a compiled division", "torch.compile is off by 8.", "module: inductor"),
    ],
    "3 redirect": [
        queue("jit", "torch.jit.script fails on Optional", RAISES),
        queue("jit", "TorchScript segfaults on a nested list", "The scripted module crashes."),
        *(queue("distributed", f"{name} fails with uneven inputs", RAISES) for name in ("DDP", "FSDP", "RPC", "c10d", "DTensor", "DeviceMesh", "Symmetric memory", "Context parallel", "Pipelining")),
        queue("distributed", "redistribute gives a wrong placement", "The result is a replicated DTensor.", "from torch.distributed.tensor import Shard\nx.redistribute(m)"),
        queue("distributed", "NCCL timeout in all_gather", "Rank 1 hangs."),
        queue("export", "torch.export fails on a dict input", RAISES + trace("torch._dynamo.exc.Unsupported: no", "torch/_dynamo/eval_frame.py")),
        queue("export", "ExportedProgram loses a buffer", "It is missing after saving."),
        queue("quantization", "Quantized Linear gives an error", RAISES),
        queue("quantization", "prepare_qat fails on Conv1d", RAISES),
        queue("mobile", "App crashes loading a model on Android", "It aborts."),
        queue("mobile", "Wrong results on iPhone with the Metal backend", "We use PyTorch Mobile."),
        queue("mobile", "LibTorch-Lite fails to link on iOS", RAISES),
        queue("profiler", "torch.profiler misses CUDA kernels", "They are missing."),
        queue("profiler", "Kineto drops events", "They are missing."),
        queue("visualization", "TensorBoard shows no histogram", "It is missing."),
        queue("visualization", "SummaryWriter.add_graph fails", RAISES),
        bug("MPS: cumsum fails", RAISES, "module: mps, triaged", "oncall*"),
        bug("Metal Performance Shaders error on my MacBook", "It fails on this mobile Apple Silicon GPU.", "module: mps", "oncall*"),
        bug("ONNX export fails on aten::unfold", RAISES, "module: onnx, triaged", "oncall*", "torch.onnx.export(m, x, dynamo=True)"),
        bug("Cannot export a TorchScript module with torch.onnx.export", RAISES, "module: onnx", "oncall*"),
        Case("CI: the macOS runners are failing", "Every job on trunk fails to start.", "module: ci", "oncall*"),
        Case("Release engineering workflow broken", "The GitHub Actions job that uploads nightlies fails.", "module: ci", "oncall*"),
    ],
    "4 label": [
        bug("scaled_dot_product_attention fails with a mask", "torch.nn.functional raises.", "module: sdpa", "module: nn"),
        bug("nn.functional SDPA raises", RAISES, "module: sdpa", "module: nn"),
        bug("torch.nn.attention.flex_attention rejects a block mask", RAISES, "module: flex attention", "module: nn"),
        bug("torch.nn.LSTM fails with proj_size", RAISES, "module: rnn", "module: nn"),
        bug("nn.GRU raises on packed input", RAISES, "module: rnn", "module: nn"),
        request("Add a Shampoo optimizer", "PyTorch has nothing like it. It would be great to have one.", "feature, triaged", "enhancement, function request"),
        request("[RFC] A checkpoint browser", "We propose a wholly new tool for torch.load files.", "feature"),
        request("Native MPS kernel for cummax", "It currently works, but falls back to the CPU. It would be nice to make it faster.", "enhancement, module: mps, module: performance", "feature"),
        request("Sorted keys in torch.save", "Please provide a way to do this. It would be great.", "module: serialization"),
        request("Native CUDA kernel for cummax", "Today it runs through a composite implementation. One kernel would be better.", "enhancement", "feature"),
        request("Speed up torch.unique", "We should use a hash table.", "enhancement, module: performance", "feature"),
        request("Better error message for mismatched Linear shapes", "It would be helpful to print both.", "enhancement", "feature"),
        request("Add a dim argument to torch.trace", "It would be useful for batches.", "function request", "feature"),
        request("Feature request: torch.nanmax", "Please add a new function like NumPy's.", "function request", "feature"),
        bug("torch.topk is very slow", "It takes 9x longer than sorting.", "module: performance, triaged"),
        bug("torch.save fails on Windows", "On Linux it works.", "module: windows"),
        bug("Cholesky raises on a valid batch", RAISES, "module: linear algebra"),
        Case("Typo in the docs of torch.roll", "The page says shift for shifts.", "module: docs, triaged"),
        Case("Docs search is broken", "It used to work, and now it finds nothing.", "module: docs, module: regression"),
        bug("Wrong gradient for torch.linalg.det", "gradcheck fails.", "module: autograd, module: linear algebra"),
        bug("Backward of interpolate raises", RAISES, "module: autograd, module: interpolation"),
        bug("torch.fft.rfft raises", "As a workaround, call torch.cuda.synchronize() first.", "has workaround"),
        bug("torch.fft.rfft raises", "Pinning numpy to 1.26 fixes it.", "has workaround"),
        bug("torch.fft.rfft raises", "Is there a workaround? I found no workaround.", "module: fft", "has workaround"),
        bug(SVD_FAILS, RAISES, "module: linear algebra, triaged", exactly=True),
        bug("Zorble raises", RAISES, "triage review", exactly=True),
        bug("torch.distributions.Beta samples are not distributed correctly", "The mean is off.", "module: distributions", "oncall*"),
        bug("Fused Adam raises", "Setting foreach=False makes the error go away.", "has workaround"),
    ],
    "5a urgent": [
        urgent("Segfault in torch.cat", "Python dies.", "module: crash"),
        urgent("torch.cat fails", "\x1b[1;31mSegmentation fault\x1b[0m", "module: crash"),
        urgent("index_put fails", "CUDA error: an illegal memory access was encountered", "module: crash"),
        urgent("torch.sort returns wrong results", "No error is raised.", "module: correctness (silent)"),
        urgent("scatter_add silently drops values", "The sum is too small.", "module: correctness (silent)"),
        urgent(SVD_FAILS, "This worked in 2.7 and fails in 2.8.", "module: regression"),
        urgent(SVD_FAILS, "It was fine with the previous release.", "module: regression"),
        urgent(SVD_FAILS, trace('RuntimeError: INTERNAL ASSERT FAILED at "a.cpp":1, please report a bug to PyTorch.')),
        urgent(SVD_FAILS, "Many users are affected."),
        bug("My script crashes in torch.fft.rfft", trace("ValueError: bad size"), "triaged", "module: crash"),
        urgent("linalg.solve is slow", "It takes 1 ms in 2.7 and 3 ms in 2.8.", "module: regression"),
        urgent("argmax picks the last index", "The output is 3 but it should be 0.", "module: correctness (silent)"),
    ],
    "5b release": [
        release(True, "", "2.10.0+cu128"),
        release(True, "", "2.10.1"),
        release(True, "I installed it with pip install torch==2.10.0"),
        release(True, "I reproduced this with 2.10.1."),
        release(True, "It runs fine on 2.9. On 2.10 it fails."),
        release(True, "I am on PyTorch 2.10."),
        release(True, "It worked in 2.9 and fails in 2.10."),
        release(True, "", labels=["high priority"]),
        release(True, "", "2.4.0", labels=["high priority", "triage review"]),
        release(False, ""),
        release(False, "It segfaults."),
        release(False, "", "2.9.1"),
        release(False, "", "2.1.0"),
        release(False, "", "2.10.0.dev20260101+cu128"),
        release(False, "", "2.10.0a0+git1234567"),
        release(False, "", "2.10.0rc2"),
        release(False, "I use the PyTorch 2.10 release candidate."),
        release(False, "It works on PyTorch 2.10, and fails on main.", "2.11.0.dev20260101"),
        release(False, "This will probably affect PyTorch 2.10.", "2.9.0"),
        release(False, "I have not tried torch 2.10. My torchaudio version is 2.10.0.", "2.9.0"),
        Case("Add a Shampoo optimizer", "It would be great." + dump("2.10.0"), "feature", "release*", labels=["high priority"]),
        Case("Typo in the docs of torch.roll", "The page is wrong." + dump("2.10.0"), "module: docs", "release*"),
        release(True, "I have version 2.10 of PyTorch."),
        release(True, "This is the latest stable release (2.10)."),
    ],
    "what is asserted": [
        denied("I don't think this is a regression."),
        denied("It does not crash."),
        denied("The process does not crash, and it doesn't seem to be a regression."),
        denied("Python never crashes."),
        denied("There is no segfault or memory leak."),
        denied("It neither hangs nor segfaults."),
        denied("It doesn't crash or hang."),
        denied("It doesn't hang, deadlock or segfault."),
        denied("There is no segfault, memory leak, or deadlock."),
        asserted("It does not return, it segfaults or hangs.", "module: crash"),
        denied("I have not seen any wrong results or NaN outputs."),
        denied("It's not a performance regression, and it is not slower."),
        denied("Is this a regression? I never tried another version."),
        denied("Could it be a memory leak?"),
        denied("I am not sure whether this is a regression."),
        denied("Regression: no"),
        denied("Did this work in an earlier version? I wouldn't call it a regression."),
        denied("Unlike the segfault in #12, it is harmless. A fix might cause a regression."),
        denied("There is no distributed training involved, and it happens without torch.compile."),
        denied("The output does not differ from eager."),
        denied("This is not a DDP issue. I don't think it is related to FSDP."),
        denied("It is not caused by torch.compile, nor is it due to my data."),
        denied("It happens with or without TorchScript."),
        asserted("It does not return, it segfaults.", "module: crash"),
        asserted("When full_matrices is not set it segfaults.", "module: crash"),
        asserted("I don't know why it segfaults.", "module: crash"),
        asserted("Why does it segfault?", "module: crash"),
        asserted("It does not segfault on one thread but segfaults on two.", "module: crash"),
        asserted("No, this is a regression.", "module: regression"),
        asserted("Is this a regression? Yes.", "module: regression"),
        asserted("It does not fail in 2.7.", "module: regression"),
        asserted("The memory is not freed.", "module: memory usage"),
        asserted("The new driver is no faster.", "module: performance"),
    ],
    "where the fix is": [
        disabled("test_import_distributed_quietly", "TestImports", "test_testing.py", "module: tests", "oncall: *"),
        disabled("test_jit_profiler_flags", "TestFrameworkUtils", "test_testing.py", "module: tests", "oncall: *"),
        disabled("test_save_dtensor_like", "TestSerialization", "test_serialization.py", "module: tests", "oncall: *"),
        disabled("test_wait", "QueueTest", "distributed/test_queue.py", "oncall: distributed", "module: *"),
        disabled("test_uneven_inputs", "TestFSDPCore", "", "oncall: distributed", "module: *"),
        disabled("test_export_sum", "CpuTests", "inductor/test_loops.py", "oncall: pt2, module: inductor", "oncall: export"),
        disabled("test_closure", "MiscTests", "dynamo/test_misc.py", "oncall: pt2, module: dynamo", "module: inductor"),
        backend('torch.compile(f, backend="eager")', "module: dynamo", "module: inductor"),
        backend("torch.compile(f, fullgraph=True, backend='eager')", "module: dynamo", "module: inductor", "So inductor never runs."),
        backend('torch.compile(f, backend="aot_eager")', "module: pt2-dispatcher", "module: inductor"),
        backend("torch.compile(f)", "module: inductor", "module: dynamo", 'With backend="eager" it works.'),
        backend('torch.compile(f, backend="eager")(x))\nprint(torch.compile(f)', "module: inductor", "module: dynamo"),
        Case("Exporting YOLOv8 to ONNX fails", report("I get an error when I export it.\n\n![error](https://example.org/a.png)"), exactly=True, comment=REPRO),
        Case("torch.export fails on Larknet", report('Exporting it raises an error:\n\n<img width="600" src="https://example.org/a.png">'), exactly=True, comment=REPRO),
        Case("ONNX export of a pretrained speech model fails", report("I call torch.onnx.export(model, x) and it fails, see the screenshot."), exactly=True, comment=REPRO),
        Case("Exporting resnet18 to ONNX fails", report("It raises. ![error](https://example.org/a.png)" + code("torch.onnx.export(resnet18(), torch.ones(1, 3, 8, 8))")), "module: onnx, triaged"),
    ],
}
# fmt: on
