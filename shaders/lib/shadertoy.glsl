// Shadertoy's inputs. Its pictures have their origin at the bottom left.
#define iChannel0 fx_source_smooth
#define iResolution vec3(fx_output_size, 1.0)
#define iChannelResolution vec3[4](iResolution, vec3(0.0), vec3(0.0), vec3(0.0))
#define iChannelTime float[4](fx_time, 0.0, 0.0, 0.0)
#define iTime fx_time
#define iTimeDelta (1.0 / 60.0)
#define iFrameRate 60.0
#define iFrame fx_frame
#define iMouse vec4(0.0)
#define iDate vec4(0.0, 0.0, 0.0, fx_time)
