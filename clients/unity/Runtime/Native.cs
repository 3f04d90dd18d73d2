using System;
using System.Runtime.InteropServices;

namespace Muster
{
    internal static unsafe partial class Native
    {
        // Unity refuses a plug-in muster.dll beside the assembly Muster.dll.
        private const string Library = "libmuster";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;
        private const string Advice = "Add the org.muster.client package that `./dev kits` builds, "
            + "which carries the library for Linux and Windows, and remove any other libmuster.";

        /// <summary>Fails at once, saying what to do, rather than at some later call.</summary>
        internal static void CheckLibrary()
        {
            try
            {
                muster_version();
#if !ENABLE_IL2CPP
                Marshal.PrelinkAll(typeof(Native));
#endif
            }
            catch (DllNotFoundException cause)
            {
                throw new DllNotFoundException($"Cannot load Muster's library. {Advice}", cause);
            }
            catch (EntryPointNotFoundException cause)
            {
                throw new EntryPointNotFoundException(
                    $"Muster's library does not match this package: {cause.Message}. {Advice}");
            }
        }
    }

    internal sealed class ClientHandle : SafeHandle
    {
        public ClientHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.muster_close(handle);
            return true;
        }
    }
}
